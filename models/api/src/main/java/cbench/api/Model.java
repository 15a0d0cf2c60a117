package cbench.api;

import java.util.List;

/**
 * A way to schedule requests, found by {@link java.util.ServiceLoader}. Describing a model must not
 * load its framework's classes.
 */
public interface Model {

  Description describe();

  /** Returns what bounds this model's throughput, apart from the server's cores. */
  List<Resource> resources(Options options);

  /** May throw an {@link IllegalArgumentException} that says why the options don't go together. */
  default Launch launch(Options options) {
    return Launch.DEFAULT;
  }

  /**
   * Returns the model's own costs, for predictions. It may throw an {@link
   * IllegalArgumentException} that says why these options can't be predicted.
   */
  default Overhead overhead(Options options) {
    return Overhead.TYPICAL;
  }
}

package cbench.models.options;

import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Queueing;
import java.util.List;

/** The option of the models whose scheduler cannot preempt a computation. */
public final class SliceOption {
  public static final Option OPTION =
      new Option(
          "slice",
          Option.Type.DURATION,
          List.of("off"),
          "off",
          "How long a cpu step runs before it lets other requests in");

  private SliceOption() {}

  /** Returns the length of a slice, or 0 if slicing is off. */
  public static long nanos(Options options) {
    return options.is(OPTION.name(), "off") ? 0 : options.nanos(OPTION.name());
  }

  /** Describes, for predictions, a queue to which a computation returns after each slice. */
  public static Queueing queueing(Options options) {
    return Queueing.FIFO.withSlice(nanos(options));
  }
}

package cbench.models;

import cbench.api.Option;
import cbench.api.Options;
import java.util.List;

/** The option of the models whose scheduler cannot preempt a computation. */
final class Slice {
  static final Option OPTION =
      new Option(
          "slice",
          Option.Type.DURATION,
          List.of("off"),
          "off",
          "How long a cpu step runs before it lets other requests in");

  private Slice() {}

  /** 0 when off. */
  static long nanos(Options options) {
    return options.is(OPTION.name(), "off") ? 0 : options.nanos(OPTION.name());
  }
}

package cbench.api;

import java.util.List;

/** Asks a server to run {@code steps} in order, starting from the state {@code seed}. */
public record Request(int seed, List<Step> steps) {
  /** The longest path and query, in characters, that every server takes. */
  public static final int MAX_TARGET = 16_384;

  /** The largest response that {@code respond} steps may ask for. */
  public static final int MAX_RESPONSE_BYTES = 100_000_000;

  /**
   * Reads what {@link #target} wrote, or its query alone.
   *
   * @throws IllegalArgumentException saying what was expected, and where
   */
  public static Request parse(String target) {
    return RequestParser.parse(target);
  }

  /** Appends steps as the {@code steps} parameter spells them: {@code c500,P(w2000,w3000@1)}. */
  public static StringBuilder encode(List<Step> steps, StringBuilder out) {
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      out.append(i == 0 ? "" : ",").append(step.kind().letter());
      switch (step) {
        case Step.Leaf leaf -> {
          out.append(leaf.amount());
          if (leaf.backend() > 0) {
            out.append('@').append(leaf.backend());
          }
        }
        case Step.Group group -> {
          if (group.backend() > 0) {
            out.append('@').append(group.backend());
          }
          encode(group.steps(), out.append('(')).append(')');
        }
      }
    }
    return out;
  }

  /** Returns the size to which the response is padded: the sum of the {@code respond} steps. */
  public static long responseBytes(List<Step> steps) {
    long bytes = 0;
    for (Step step : steps) {
      bytes +=
          step instanceof Step.Group group
              ? responseBytes(group.steps())
              : step.kind() == Step.Kind.RESPOND ? ((Step.Leaf) step).amount() : 0;
    }
    return bytes;
  }

  /** Returns the path and query that ask for this request. */
  public String target() {
    var out = new StringBuilder("/work?seed=").append(Integer.toUnsignedString(seed));
    return encode(steps, out.append("&steps=")).toString();
  }
}

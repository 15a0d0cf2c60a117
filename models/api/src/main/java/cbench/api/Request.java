package cbench.api;

import java.util.List;

/** Asks a server to run {@code steps} in order, starting from the state {@code seed}. */
public record Request(int seed, List<Step> steps) {
  /** The longest path and query, in characters, that every server takes. */
  public static final int MAX_TARGET = 16_384;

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
        case Step.Group group -> encode(group.steps(), out.append('(')).append(')');
      }
    }
    return out;
  }

  /** Returns the path and query that ask for this request. */
  public String target() {
    var out = new StringBuilder("/work?seed=").append(Integer.toUnsignedString(seed));
    return encode(steps, out.append("&steps=")).toString();
  }
}

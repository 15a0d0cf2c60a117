package cbench.scenarios.yaml;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Tells the user what could have been written. */
public final class Suggestions {
  private static final int LISTED = 40;

  private Suggestions() {}

  public static String unknown(String noun, String given, Collection<String> choices) {
    String start = "unknown " + noun + " '" + given + "'";
    if (choices.isEmpty()) {
      return start + "; there are none";
    }
    String guess =
        nearest(given, choices).map(near -> " (did you mean '" + near + "'?)").orElse("");
    return start + guess + "; valid: " + list(choices);
  }

  public static String list(Collection<String> choices) {
    var all = List.copyOf(choices);
    return all.size() <= LISTED
        ? String.join(", ", all)
        : String.join(", ", all.subList(0, LISTED)) + " and " + (all.size() - LISTED) + " more";
  }

  /** Returns the choice that {@code given} is most likely a misspelling of, if there is one. */
  public static Optional<String> nearest(String given, Collection<String> choices) {
    String typed = given.toLowerCase(Locale.ROOT);
    int tooFar = typed.length() / 3 + 1;
    ToIntFunction<String> distance = choice -> distance(typed, choice.toLowerCase(Locale.ROOT));
    return choices.stream()
        .filter(c -> typed.length() <= Limits.NAME_LENGTH && c.length() < typed.length() + tooFar)
        .filter(c -> distance.applyAsInt(c) < tooFar)
        .min(Comparator.comparingInt(distance));
  }

  /** Counts the edits from one text to the other. Swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (a.regionMatches(i - 1, b, j - 2, 1) && a.regionMatches(i - 2, b, j - 1, 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}

package cbench.reports.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds in one row of one column.
 *
 * @param detail a lesser line under the text, or empty
 * @param colour the colour of a swatch before the text, as {@code #rrggbb}
 * @param link a path below the results folder
 */
public record TableEntry(
    String text, String detail, Tone tone, @Nullable String colour, @Nullable String link) {
  /** Nothing was measured, or there is nothing to say. */
  public static final TableEntry NONE = of("–");

  /** Emphasis that repeats what the text says. */
  public enum Tone {
    PLAIN,
    GOOD,
    BAD,
    OPEN
  }

  public static TableEntry of(String text) {
    return of(text, "");
  }

  public static TableEntry of(String text, String detail) {
    return new TableEntry(text, detail, Tone.PLAIN, null, null);
  }

  /** Returns {@link #NONE} for an empty text. */
  public static TableEntry orNone(String text) {
    return text.isEmpty() ? NONE : of(text);
  }

  public TableEntry in(Tone tone) {
    return new TableEntry(text, detail, tone, colour, link);
  }

  public TableEntry coloured(String colour) {
    return new TableEntry(text, detail, tone, colour, link);
  }

  public TableEntry linked(String link) {
    return new TableEntry(text, detail, tone, colour, link);
  }

  /** Returns the link as a URL that can't name a scheme or leave the folder, or else null. */
  @Nullable String url() {
    if (link == null || List.of(link.split("/", -1)).contains("..")) {
      return null;
    }
    return "./" + URLEncoder.encode(link, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  String flat() {
    return detail.isEmpty() ? text : text + " " + detail;
  }
}

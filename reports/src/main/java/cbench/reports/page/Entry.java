package cbench.reports.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one cell of a table holds.
 *
 * @param detail a lesser line under the text, or empty
 * @param colour of a swatch before the text, as {@code #rrggbb}
 * @param link a path below the results folder
 */
public record Entry(
    String text, String detail, Tone tone, @Nullable String colour, @Nullable String link) {
  /** Nothing was measured, or there is nothing to say. */
  public static final Entry NONE = of("–");

  /** Emphasis that repeats what the text says. */
  public enum Tone {
    PLAIN,
    GOOD,
    BAD,
    OPEN
  }

  public static Entry of(String text) {
    return of(text, "");
  }

  public static Entry of(String text, String detail) {
    return new Entry(text, detail, Tone.PLAIN, null, null);
  }

  public Entry in(Tone tone) {
    return new Entry(text, detail, tone, colour, link);
  }

  public Entry coloured(String colour) {
    return new Entry(text, detail, tone, colour, link);
  }

  public Entry linked(String link) {
    return new Entry(text, detail, tone, colour, link);
  }

  /** The link as a relative URL that can't name a scheme or leave the folder, or null. */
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

package cbench.harness.traces;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns paths into routes, by putting {@link #ID} in place of whatever may identify a thing or a
 * person.
 */
public final class Routes {
  public static final String ID = "{id}";

  /** Under a path with more different segments than this, the rare ones are taken for ids. */
  private static final int MOST_BRANCHES = 12;

  private static final double RARE_SHARE = 0.05;
  private static final int LONGEST_WORD = 40;
  private static final int MOST_SEGMENTS = 12;

  /**
   * This finds the host and the path of a URL or a request's target, which need not be a valid URI.
   */
  private static final Pattern TARGET =
      Pattern.compile("(?:\\w+://(?:[^/?#]*@)?(\\[[^\\]]*]|[^/?#:]*)[^/?#]*)?([^?#;]*)");

  /**
   * A word has letters, and at most two digits after each run of them, as in {@code v2} or {@code
   * style2.css}.
   */
  private static final Pattern WORD =
      Pattern.compile("\\.?[A-Za-z_]++\\d{0,2}+(?:[-._][A-Za-z_]*+\\d{0,2}+)*+");

  /** Words in camel case have few capitals, and tokens have many. */
  private static final Pattern TOKEN =
      Pattern.compile("(?:[A-Z]++[a-z]{1,2}+){3}[A-Z]|[A-Z]{12}|(?:\\d\\D*){4}");

  /**
   * What follows one of these is somebody's name or secret, unless it is one of the usual actions.
   */
  private static final Pattern OWNER =
      Pattern.compile(
          "(?i)u|people|(?:user|person|customer|account|profile|member|author|patient|employee|client|tenant|contact|email|name|username|token|key|session|reset|invite|verify|confirm|secret|password)s?");

  private static final Pattern ACTION =
      Pattern.compile("(?i)me|self|new|search|login|logout|register|count|list|settings");

  private Routes() {}

  static String host(String url) {
    Matcher target = TARGET.matcher(url);
    return target.lookingAt() && target.group(1) != null
        ? target.group(1).toLowerCase(Locale.ROOT)
        : "";
  }

  /** Returns the route of a URL or a path, without its query. */
  static String ofTarget(String target) {
    Matcher parts = TARGET.matcher(target);
    String path = parts.lookingAt() ? parts.group(2) : "";
    return fold(path.startsWith("/") ? path : "/" + path);
  }

  /** Does the same for a span's name, which may hold a path. */
  static String ofName(String name) {
    return Stream.of(name.split("[?#]", 2)[0].split(" ", 0))
        .map(Routes::fold)
        .collect(joining(" "));
  }

  private static String fold(String path) {
    String[] segments = path.split("/", MOST_SEGMENTS);
    var route = new StringJoiner("/");
    for (int i = 0; i < segments.length; i++) {
      String segment = segments[i];
      boolean word =
          segment.length() <= LONGEST_WORD
              && WORD.matcher(segment).matches()
              && !TOKEN.matcher(segment).find();
      boolean owned =
          i > 0 && OWNER.matcher(segments[i - 1]).matches() && !ACTION.matcher(segment).matches();
      route.add(segment.isEmpty() || (word && !owned) ? segment : ID);
    }
    return route.toString();
  }

  /**
   * Maps each route to one without the segments that only their variety shows to be ids, such as
   * the titles of articles.
   */
  public static Map<String, String> foldRare(Map<String, Long> counts) {
    var routes = new HashMap<String, List<String>>();
    counts.keySet().forEach(route -> routes.put(route, Arrays.asList(route.split("/", -1))));
    // The first segments are a site's own pages, however many there are.
    for (int depth = 2; depth < MOST_SEGMENTS; depth++) {
      var branches = new HashMap<List<String>, Map<String, Long>>();
      for (Map.Entry<String, List<String>> route : routes.entrySet()) {
        List<String> segments = route.getValue();
        if (segments.size() > depth) {
          branches
              .computeIfAbsent(segments.subList(0, depth), _ -> new HashMap<>())
              .merge(segments.get(depth), requireNonNull(counts.get(route.getKey())), Long::sum);
        }
      }
      branches.values().removeIf(own -> own.size() <= MOST_BRANCHES);
      for (Map<String, Long> own : branches.values()) {
        long all = own.values().stream().mapToLong(count -> count).sum();
        own.values().removeIf(count -> count > 1 && count >= RARE_SHARE * all);
      }
      for (List<String> segments : routes.values()) {
        if (segments.size() > depth
            && branches
                .getOrDefault(segments.subList(0, depth), Map.of())
                .containsKey(segments.get(depth))) {
          segments.set(depth, ID);
        }
      }
    }
    var folded = new HashMap<String, String>();
    routes.forEach((route, segments) -> folded.put(route, String.join("/", segments)));
    return folded;
  }
}

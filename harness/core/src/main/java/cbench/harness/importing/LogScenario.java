package cbench.harness.importing;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import cbench.harness.BadUsage;
import cbench.harness.traces.LoggedRequest;
import cbench.harness.traces.Recording;
import cbench.harness.traces.Routes;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a scenario of {@code http} requests from access logs or HAR files. */
public final class LogScenario {
  private static final String SOME_ID = "${random:1..100}";
  private static final long MINUTE_MILLIS = 60_000;

  /** A window is long enough for about this many requests, within the bounds on its seconds. */
  private static final int WINDOW_REQUESTS = 1_000;

  private LogScenario() {}

  /** {@code host} chooses among the hosts of a HAR file; if it is null, the commonest is taken. */
  public static String of(Recording recording, @Nullable String host) {
    var omissions = new Omissions();
    omissions.add(recording.unreadable(), "line", "that held no HTTP request");
    Map<String, Long> hosts =
        recording.requests().stream()
            .collect(groupingBy(LoggedRequest::host, TreeMap::new, counting()));
    if (host != null && hosts.keySet().equals(Set.of(""))) {
      throw new BadUsage("an access log does not name its service; leave out --service");
    }
    String chosen =
        host == null
            ? Collections.max(hosts.entrySet(), Map.Entry.comparingByValue()).getKey()
            : RequestKinds.service(hosts, host, "host");
    List<LoggedRequest> own =
        recording.requests().stream().filter(r -> r.host().equals(chosen)).toList();
    omissions.add(
        recording.requests().size() - own.size(),
        "request",
        "to other hosts, of which --service chooses one");
    List<LoggedRequest> answered =
        own.stream()
            .filter(r -> r.status() >= 200 && r.status() < 400 && !r.method().equals("CONNECT"))
            .toList();
    omissions.add(own.size() - answered.size(), "request", "that failed or got no response");
    List<LoggedRequest> harmless =
        answered.stream().filter(r -> !r.method().equals("DELETE")).toList();
    omissions.add(
        answered.size() - harmless.size(),
        "DELETE request",
        "that would destroy data at made-up ids");
    if (harmless.isEmpty()) {
      throw omissions.nothingLeft();
    }
    Map<String, List<LoggedRequest>> kinds =
        RequestKinds.of(harmless, r -> r.method() + " " + r.path(), _ -> false, _ -> 1, omissions);
    return text(chosen, own, kinds, omissions);
  }

  private static String text(
      String host,
      List<LoggedRequest> all,
      Map<String, List<LoggedRequest>> kinds,
      Omissions omissions) {
    long[] times = all.stream().mapToLong(LoggedRequest::epochMillis).sorted().toArray();
    // A log has whole seconds, and its last one counts too.
    double seconds =
        Math.max(1, (times[times.length - 1] - times[0]) / 1e3 + (host.isEmpty() ? 1 : 0));
    double peak = busiestMinute(times) / Math.min(60, seconds);
    var text = new ScenarioText();
    text.comment(
        "Imported from %s in %s s. That is %s a second on average, and %s in the busiest minute."
            .formatted(
                Numbers.count(all.size(), "request"),
                Numbers.fixed(seconds, 0),
                ScenarioText.number(all.size() / seconds),
                ScenarioText.number(peak)));
    text.list("Still to fill in:", toFillIn(host, kinds.keySet()));
    var leftOut = new ArrayList<>(omissions.sentences());
    leftOut.add("All queries, headers, cookies and bodies, since they may be private.");
    text.list("Left out:", leftOut);
    text.line("name: \"" + (host.isEmpty() ? "access-log" : ScenarioText.key(host)) + "\"");
    text.line("contenders:");
    text.line("  - {name: service, url: \"http://localhost:8080\"}");
    text.line("requests:");
    kinds.forEach(
        (name, requests) -> {
          String[] words = name.split(" ", 2);
          text.line(
              "  - {name: \"%s\", weight: %d, http: {%spath: \"%s\"}}"
                  .formatted(
                      name,
                      requests.size(),
                      words[0].equals("GET") ? "" : "method: " + words[0] + ", ",
                      words[1]
                          .replace(Routes.ID, "\0")
                          .replaceFirst("\\{.*", "")
                          .replace("\0", SOME_ID)));
        });
    text.line(
        "load: {rate: %s, duration: %ds}"
            .formatted(
                ScenarioText.number(peak), Math.clamp((long) (WINDOW_REQUESTS / peak), 5, 30)));
    return text.toString();
  }

  private static List<String> toFillIn(String host, Set<String> kinds) {
    var items =
        new ArrayList<>(
            List.of(
                "The url of a test server, or a command that starts one, and any login under 'prepare'."));
    if (kinds.stream().anyMatch(kind -> kind.contains(Routes.ID))) {
      items.add("Ids that exist, in place of the random ones. A 'data' file can supply them.");
    }
    if (kinds.stream().anyMatch(kind -> kind.matches("(POST|PUT|PATCH) .*"))) {
      items.add("The bodies of the requests that write. These change the server's data.");
    }
    if (!host.isEmpty()) {
      items.add("The rate. A HAR file holds the requests of one browser.");
    }
    return items;
  }

  private static int busiestMinute(long[] times) {
    int most = 0;
    for (int first = 0, last = 0; last < times.length; last++) {
      while (times[last] - times[first] >= MINUTE_MILLIS) {
        first++;
      }
      most = Math.max(most, last - first + 1);
    }
    return most;
  }
}

package cbench.harness.run;

import cbench.harness.host.Proc;
import cbench.reports.data.Measurement;
import cbench.scenarios.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps what identifies a user or a machine, and what looks secret, out of a results folder.
 *
 * @param peers the other hosts that a scenario names
 */
public record Privacy(String home, String user, String host, List<String> peers) {
  private static final Pattern HIDDEN = Pattern.compile("\\*\\*\\*|(?<![\\w.-])host:\\d");
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)(-D[\\w.-]*(?:pass|pwd|secret|token|credential|auth|key)[\\w.-]*=|[?&;]password=)[^\\s\"',\\]]+");
  private static final Pattern LOGIN = Pattern.compile("(://)[^/\\s@]+@");
  private static final Pattern ADDRESS =
      Pattern.compile("(?!127\\.0\\.0\\.1:|localhost:)[a-z0-9][a-z0-9.-]*(:\\d{1,5})");

  public static Privacy here() {
    return here(List.of());
  }

  public static Privacy of(Scenario scenario) {
    return here(
        scenario.variants().stream()
            .flatMap(variant -> variant.contenders().stream())
            .flatMap(contender -> contender.options().values().stream())
            .filter(ADDRESS.asMatchPredicate())
            .map(address -> address.substring(0, address.lastIndexOf(':')))
            .distinct()
            .toList());
  }

  /** Whether something in this stored text was taken out, so that it can't be used as it is. */
  public static boolean hidden(String text) {
    return HIDDEN.matcher(text).find();
  }

  private static Privacy here(List<String> peers) {
    return new Privacy(
        System.getProperty("user.home"),
        System.getProperty("user.name"),
        Proc.read("/proc/sys/kernel/hostname"),
        peers);
  }

  /** For flags, paths and logs. */
  public String text(String text) {
    String clean = SECRET.matcher(text).replaceAll("$1***");
    clean = LOGIN.matcher(clean).replaceAll("$1***@");
    if (home.length() > 1) {
      clean = clean.replaceAll("(?<![\\w/.-])" + Pattern.quote(home) + "(?![\\w.-])", "~");
    }
    // A name such as "test" is also a word, so it is hidden only where it stands as a name.
    clean =
        clean.replaceAll(
            "(?<=/)"
                + Pattern.quote(user)
                + "(?![\\w.-])|(?<![\\w.-])"
                + Pattern.quote(user)
                + "(?=@)",
            "user");
    for (String peer : peers) {
      // A bare name such as "redis" is also a word, so it is hidden only before a port.
      String after = peer.contains(".") ? "(?![\\w-])" : "(?=[:/][\\d<])";
      clean = clean.replaceAll("(?i)(?<![\\w.-])" + Pattern.quote(peer) + after, "host");
    }
    return host.length() < 3 || host.equals("localhost")
        ? clean
        : clean.replaceAll(
            "(?<=[/@=])"
                + Pattern.quote(host)
                + "(?![\\w-])|(?<![\\w.-])"
                + Pattern.quote(host)
                + "(?=:\\d)",
            "host");
  }

  /** A measurement's options may name a host. */
  Measurement measurement(Measurement m) {
    Map<String, String> options = data(m.options());
    if (options.equals(m.options())) {
      return m;
    }
    JsonMapper json = JsonMapper.shared();
    ObjectNode fields = json.valueToTree(m);
    return json.treeToValue(fields.set("options", json.valueToTree(options)), Measurement.class);
  }

  /** The same for every string in plain data, where a whole one may also be a host's address. */
  @SuppressWarnings("unchecked") // Each branch returns the type it was given.
  public <T> T data(T data) {
    return (T)
        switch (data) {
          case String text ->
              ADDRESS.matcher(text).matches()
                  ? ADDRESS.matcher(text).replaceFirst("host$1")
                  : text(text);
          case List<?> list -> list.stream().map(this::data).toList();
          case Map<?, ?> map -> {
            var clean = new LinkedHashMap<Object, Object>();
            map.forEach((key, value) -> clean.put(key, value == null ? null : data(value)));
            yield clean;
          }
          default -> data;
        };
  }
}

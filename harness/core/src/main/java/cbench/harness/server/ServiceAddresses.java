package cbench.harness.server;

import cbench.api.Script;
import cbench.harness.supervisor.Host;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The addresses of a command's database and services, which it writes as <code>${name}</code>. */
final class ServiceAddresses {
  private static final int USUAL_POSTGRES_PORT = 5432;

  /** The JDBC form comes first, since it contains the other. */
  private final Map<String, String> texts = new LinkedHashMap<>();

  /** Adds a {@code postgresql://} URL. JDBC takes the user and the password only in the query. */
  void addPostgres(URI url) {
    int port = url.getPort() < 0 ? USUAL_POSTGRES_PORT : url.getPort();
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    if (url.getRawUserInfo() != null) {
      String[] login = url.getRawUserInfo().replace("+", "%2B").replace("&", "%26").split(":", 2);
      query.add("user=" + login[0] + (login.length == 2 ? "&password=" + login[1] : ""));
    }
    Optional.ofNullable(url.getRawQuery()).ifPresent(query::add);
    texts.put(
        "jdbc:${postgres}",
        "jdbc:postgresql://" + url.getHost() + ":" + port + url.getRawPath() + query);
    texts.put("${postgres}", url.toString());
    add("postgres.port", Integer.toString(port));
  }

  void add(String name, String value) {
    texts.put("${" + name + "}", value);
  }

  /** Returns the program with the addresses in its words and variables. */
  Host.Program fill(Host.Program program) {
    Script script = program.script();
    var environment = new HashMap<>(program.environment());
    environment.replaceAll((_, value) -> fill(value));
    return program
        .withScript(
            new Script(
                script.command().stream().map(this::fill).toList(), script.files(), script.needs()))
        .withEnvironment(environment);
  }

  private String fill(String text) {
    String filled = text;
    for (Map.Entry<String, String> address : texts.entrySet()) {
      filled = filled.replace(address.getKey(), address.getValue());
    }
    return filled;
  }
}

package cbench.harness.traces;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a span means from its kind, its name and its attributes, by their old names or their
 * new ones.
 */
record SpanAttributes(String kind, String name, Map<String, String> values) {
  private static final Pattern SQL =
      Pattern.compile(
          "(?i)\\s*(select|insert|update|delete\\s+from|merge|begin|start transaction|commit|rollback)(?![\\w/-])");
  private static final Pattern BEGIN = Pattern.compile("(?i)\\s*(begin|start transaction)\\b");
  private static final Pattern COMMIT = Pattern.compile("(?i)\\s*(commit|rollback(?!\\s+to))\\b");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern NAMELESS_HOST = Pattern.compile("localhost|[\\d.]+|.*:.*");

  Span.Role role() {
    String lower = kind.toLowerCase(Locale.ROOT);
    if (lower.equals("server") || lower.equals("consumer")) {
      // A consumer that receives is only waiting for work.
      return first("messaging.operation.type", "messaging.operation").equals("receive")
          ? Span.Role.INTERNAL
          : Span.Role.REQUEST;
    }
    if (database()) {
      String statement =
          first("db.query.text", "db.statement", "sql.query", "db.operation.name", "db.operation");
      String text = statement.isEmpty() ? name : statement;
      return BEGIN.matcher(text).lookingAt()
          ? Span.Role.BEGIN
          : COMMIT.matcher(text).lookingAt() ? Span.Role.COMMIT : Span.Role.CALL;
    }
    return lower.equals("client") || lower.equals("producer") ? Span.Role.CALL : Span.Role.INTERNAL;
  }

  /**
   * A span that is marked as internal wraps the call, as an ORM's does, or only takes a connection.
   */
  private boolean database() {
    return !kind.equalsIgnoreCase("internal")
        && (!first(
                    "db.system.name",
                    "db.system",
                    "db.type",
                    "db.query.text",
                    "db.statement",
                    "sql.query")
                .isEmpty()
            || SQL.matcher(name).lookingAt());
  }

  boolean routed() {
    return !first("http.route", "rpc.method").isEmpty();
  }

  /** Names the kind of request. */
  String request() {
    if (!first("rpc.method").isEmpty()) {
      return (first("rpc.service") + " " + first("rpc.method")).strip();
    }
    String method = first("http.request.method", "http.method").toUpperCase(Locale.ROOT);
    String target = first("url.path", "http.target", "http.path", "url.full", "http.url");
    if (!routed() && target.isEmpty()) {
      return Routes.ofName(name);
    }
    return (method + " " + (routed() ? first("http.route") : Routes.ofTarget(target))).strip();
  }

  /**
   * Tells a call from others to the same peer. It may hold a statement's words, and is never shown.
   */
  String operation() {
    return Integer.toHexString(DIGITS.matcher(name).replaceAll("").hashCode());
  }

  boolean failed() {
    return first("http.response.status_code", "http.status_code").startsWith("5");
  }

  Span.@Nullable Peer peer() {
    String host = first("server.address", "net.peer.name", "peer.hostname");
    host = host.isEmpty() ? Routes.host(first("url.full", "http.url")) : host;
    String port = first("server.port", "net.peer.port", "peer.port");
    if (database()) {
      String system = first("db.system.name", "db.system", "peer.service", "db.type");
      return new Span.Peer(system.isEmpty() ? "database" : system, host + ":" + port, true);
    }
    String service = first("peer.service", "service.peer.name", "messaging.system");
    if (service.isEmpty() && !NAMELESS_HOST.matcher(host).matches()) {
      service = host;
    }
    service = service.isEmpty() ? first("rpc.service") : service;
    if (service.isEmpty()) {
      return host.isEmpty() ? null : new Span.Peer("", host + ":" + port, false);
    }
    return new Span.Peer(service, "", false);
  }

  private String first(String... keys) {
    for (String key : keys) {
      String value = values.get(key);
      if (value != null && !value.isEmpty()) {
        return value;
      }
    }
    return "";
  }
}

package cbench.harness.traces;

import org.jspecify.annotations.Nullable;

/**
 * One span of a trace. Ids are hashes, and times are nanoseconds on the clock of its own host.
 *
 * @param parent 0 if it has none, or if it shares its id with its caller's span
 * @param name a request's method and route, or a call's operation
 * @param routed whether the service itself named the route, so that no id is left in it
 * @param peer whom a call goes to; null if the span does not say
 */
public record Span(
    long trace,
    long id,
    long parent,
    long start,
    long end,
    Service service,
    Role role,
    String name,
    boolean routed,
    @Nullable Peer peer,
    boolean failed) {
  /** What a span stands for in its own service. */
  public enum Role {
    REQUEST,
    CALL,
    /** A call that begins a transaction. */
    BEGIN,
    /** A call that commits a transaction, or rolls it back. */
    COMMIT,
    INTERNAL;

    public boolean isCall() {
      return this != REQUEST && this != INTERNAL;
    }
  }

  /** A file may name the service only after its spans. */
  public static final class Service {
    private String name = "unknown";

    public String name() {
      return name;
    }

    void rename(String other) {
      name = other.isBlank() ? name : other;
    }
  }

  /** {@code address} tells apart two databases of one kind, and is never shown. */
  public record Peer(String name, String address, boolean database) {}
}

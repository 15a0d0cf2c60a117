package cbench.harness.generator;

import cbench.harness.CannotMeasure;
import cbench.harness.io.Loop;
import cbench.harness.load.Exchange;
import cbench.harness.load.FailureCause;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.DrawnRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Connections that a server must hold while it serves others. Each sends one request, which proves
 * that the server has accepted it, and is then silent.
 */
final class IdleConnections implements Connection.Listener {
  private static final int AT_ONCE = 128;

  private final Loop loop;
  private final Connector connector;
  private final RequestWriter writer;
  private final int size;
  private final List<Connection> connections = new ArrayList<>();
  private final CompletableFuture<@Nullable Void> allOpen = new CompletableFuture<>();
  private int answered;
  private int dropped;

  IdleConnections(LoadSpec spec, Loop loop, Connector connector) {
    this.loop = loop;
    this.connector = connector;
    this.writer = RequestWriter.of(spec.target().opening())[0][0];
    this.size = spec.connections().idle();
  }

  /** Opens them all, and refuses if the server fails or stalls. Call from another thread. */
  void open(long patienceNanos) {
    loop.execute(this::connect);
    for (int before = -1; ; ) {
      try {
        allOpen.copy().orTimeout(patienceNanos, TimeUnit.NANOSECONDS).join();
        return;
      } catch (CompletionException e) {
        int now = loop.call(() -> answered);
        if (e.getCause() instanceof CannotMeasure refusal) {
          throw refusal;
        }
        if (now == before) {
          throw refusal(now, "it stopped answering");
        }
        before = now;
      }
    }
  }

  /** Closes them all, and returns how many the server had dropped. Call on the loop. */
  int close() {
    allOpen.complete(null);
    connections.forEach(Connection::close);
    return dropped;
  }

  private void connect() {
    while (!allOpen.isDone() && connections.size() < Math.min(size, answered + AT_ONCE)) {
      connections.add(connector.connect(loop, this));
    }
    if (answered == size) {
      allOpen.complete(null);
    }
  }

  @Override
  public void opened(Connection connection) {
    connection.send(new Exchange(0, DrawnRequest.OPAQUE, 1), writer, 0);
  }

  @Override
  public void answered(
      Connection connection, Exchange exchange, ResponseReader response, long now) {
    answered++;
    connect();
  }

  @Override
  public void closed(Connection connection, @Nullable Exchange exchange, FailureCause cause) {
    dropped++;
    allOpen.completeExceptionally(refusal(answered, cause.toString()));
  }

  private CannotMeasure refusal(int held, String cause) {
    return new CannotMeasure(
        "it took only %d of %d idle connections: %s".formatted(held, size, cause));
  }
}

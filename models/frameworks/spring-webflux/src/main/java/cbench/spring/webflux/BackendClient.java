package cbench.spring.webflux;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.api.Step;
import cbench.runtime.Startup;
import cbench.runtime.steps.BackendProtocol;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.Connection;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpClient;

/** The backend's non-blocking driver. Its connection pool grows to the most calls made at once. */
@Component
final class BackendClient {
  private static final int MAX_LINE = 1_024;

  private final Deque<Link> idle = new ConcurrentLinkedDeque<>();
  private final TcpClient client;

  BackendClient(LoopResources loops) {
    InetSocketAddress address = Startup.backend();
    client = TcpClient.newConnection().runOn(loops).remoteAddress(() -> address);
  }

  /** Never retries, since the backend may have served a call whose answer was lost. */
  Mono<Integer> call(int state, Step.Leaf wait) {
    return Mono.fromSupplier(idle::poll)
        .switchIfEmpty(Mono.defer(client::connect).map(Link::new))
        .flatMap(link -> link.ask(BackendProtocol.call(state, wait)))
        .singleOptional()
        .flatMap(answer -> Mono.fromCallable(() -> BackendProtocol.state(answer.orElse(null))));
  }

  /** A connection, which returns to the pool when it is answered, even if the caller cancelled. */
  private final class Link {
    private final Connection connection;
    private final AtomicReference<@Nullable MonoSink<String>> caller = new AtomicReference<>();

    Link(Connection connection) {
      this.connection = connection.addHandlerLast(new LineBasedFrameDecoder(MAX_LINE));
      connection
          .inbound()
          .receive()
          .asString(US_ASCII)
          .subscribe(this::answered, _ -> lost(), this::lost);
    }

    /** Emits the answer to {@code line}, or completes empty if the connection is lost. */
    Mono<String> ask(String line) {
      return Mono.create(
          sink -> {
            caller.set(sink);
            connection
                .outbound()
                .sendString(Mono.just(line + '\n'), US_ASCII)
                .then()
                .subscribe(null, _ -> lost());
          });
    }

    private void answered(String line) {
      MonoSink<String> sink =
          requireNonNull(caller.getAndSet(null), "the backend sent a line unasked");
      idle.push(this);
      sink.success(line);
    }

    private void lost() {
      idle.remove(this);
      connection.dispose();
      MonoSink<String> sink = caller.getAndSet(null);
      if (sink != null) {
        sink.success();
      }
    }
  }
}

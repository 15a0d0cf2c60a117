package cbench.runtime.server;

import cbench.api.Link;
import cbench.runtime.LineCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Matches the lines that come back to the calls that were made, in order. */
final class LoopLink extends LoopSocket implements Link {
  private final Queue<Consumer<@Nullable String>> waiting = new ConcurrentLinkedQueue<>();
  private final LineCodec lines = new LineCodec();
  private @Nullable Runnable onClose;

  LoopLink(SelectorLoop loop, SocketChannel channel, Runnable onClose) {
    super(loop, channel);
    this.onClose = onClose;
  }

  @Override
  public synchronized void call(String line, Consumer<@Nullable String> answer) {
    waiting.add(answer);
    send(LineCodec.encode(line));
  }

  @Override
  void readable() throws IOException {
    ByteBuffer bytes = read();
    for (String line = lines.next(bytes); line != null; line = lines.next(bytes)) {
      Consumer<@Nullable String> answer = waiting.poll();
      if (answer == null) {
        throw new IOException("the peer sent a line unasked");
      }
      answer.accept(line);
    }
  }

  @Override
  void closed() {
    for (var answer = waiting.poll(); answer != null; answer = waiting.poll()) {
      answer.accept(null);
    }
    Runnable once = onClose;
    onClose = null;
    if (once != null) {
      once.run();
    }
  }
}

package cbench.harness.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.load.Exchange;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.RequestTemplate;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns the requests of one kind into bytes. For one thread. */
final class RequestWriter {
  private static final byte[] BEFORE_STEPS = "&steps=".getBytes(US_ASCII);

  private final byte[] start;
  private final byte[] afterTarget;
  private final @Nullable ByteBuf unchanging;
  private final boolean head;
  private final boolean closes;
  private final boolean idempotent;

  private RequestWriter(RequestTemplate message, boolean steps) {
    head = message.method().equals("HEAD");
    closes = message.closes();
    idempotent = message.idempotent();
    start = (message.method() + " " + message.path()).getBytes(US_ASCII);
    afterTarget =
        (" HTTP/1.1\r\n" + String.join("\r\n", message.headers()) + "\r\n\r\n").getBytes(UTF_8);
    if (steps) {
      unchanging = null;
    } else {
      ByteBuffer whole =
          ByteBuffer.allocateDirect(start.length + afterTarget.length + message.body().length);
      whole.put(start).put(afterTarget).put(message.body()).flip();
      unchanging = Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(whole));
    }
  }

  /** One for each kind of request. */
  static RequestWriter[] of(LoadSpec.Target target) {
    return RequestTemplate.of(target).stream()
        .map(message -> new RequestWriter(message, target.sendsSteps()))
        .toArray(RequestWriter[]::new);
  }

  /** Whether the response has no body, whatever its headers say. */
  boolean head() {
    return head;
  }

  /** Whether the request is the last on its connection. */
  boolean closes() {
    return closes;
  }

  boolean idempotent() {
    return idempotent;
  }

  ByteBuf write(Exchange exchange, ByteBufAllocator allocator) {
    if (unchanging != null) {
      return unchanging.duplicate();
    }
    byte[] steps = exchange.job().encoded();
    ByteBuf bytes = allocator.directBuffer(start.length + 17 + steps.length + afterTarget.length);
    bytes.writeBytes(start).writeCharSequence(Integer.toUnsignedString(exchange.seed()), US_ASCII);
    return bytes.writeBytes(BEFORE_STEPS).writeBytes(steps).writeBytes(afterTarget);
  }
}

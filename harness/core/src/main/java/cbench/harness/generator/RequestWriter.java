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

/**
 * Turns the requests of one kind into bytes. Only one thread may use it.
 *
 * @param head whether the response has no body, whatever its headers say
 * @param closes whether the request is the last on its connection
 * @param unchanging the whole request if all are alike, or null if each has its own seed and steps
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record RequestWriter(
    boolean head,
    boolean closes,
    boolean idempotent,
    byte[] start,
    byte[] afterTarget,
    @Nullable ByteBuf unchanging) {
  private static final byte[] BEFORE_STEPS = "&steps=".getBytes(US_ASCII);

  /** Returns a writer for each kind of request. */
  static RequestWriter[] of(LoadSpec.Target target) {
    return RequestTemplate.of(target).stream()
        .map(template -> of(template, target.sendsSteps()))
        .toArray(RequestWriter[]::new);
  }

  private static RequestWriter of(RequestTemplate template, boolean steps) {
    byte[] start = (template.method() + " " + template.path()).getBytes(US_ASCII);
    byte[] afterTarget =
        (" HTTP/1.1\r\n" + String.join("\r\n", template.headers()) + "\r\n\r\n").getBytes(UTF_8);
    ByteBuf unchanging = null;
    if (!steps) {
      var whole =
          ByteBuffer.allocateDirect(start.length + afterTarget.length + template.body().length);
      whole.put(start).put(afterTarget).put(template.body()).flip();
      unchanging = Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(whole));
    }
    boolean head = template.method().equals("HEAD");
    return new RequestWriter(
        head, template.closes(), template.idempotent(), start, afterTarget, unchanging);
  }

  ByteBuf write(Exchange exchange, ByteBufAllocator allocator) {
    if (unchanging != null) {
      return unchanging.duplicate();
    }
    byte[] steps = exchange.request().encoded();
    ByteBuf bytes = allocator.directBuffer(start.length + 17 + steps.length + afterTarget.length);
    bytes.writeBytes(start).writeCharSequence(Integer.toUnsignedString(exchange.seed()), US_ASCII);
    return bytes.writeBytes(BEFORE_STEPS).writeBytes(steps).writeBytes(afterTarget);
  }
}

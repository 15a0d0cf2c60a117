package cbench.harness.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns requests into bytes. For one thread. */
final class RequestWriter {
  private static final byte[] BEFORE_SEED = "GET /work?seed=".getBytes(US_ASCII);
  private static final byte[] BEFORE_STEPS = "&steps=".getBytes(US_ASCII);

  private final byte[] afterTarget;
  private final @Nullable ByteBuf unchanging;

  RequestWriter(Drive.Target target) {
    byte[] body =
        target.bodyBase64() == null ? new byte[0] : Base64.getDecoder().decode(target.bodyBase64());
    URI url = URI.create(target.url().toASCIIString());
    var lines = new ArrayList<>(target.headers());
    var authority = Authority.of(url);
    if (!target.hasHeader("Host:.*")) {
      lines.addFirst(
          "Host: " + authority.host() + (authority.port() < 0 ? "" : ":" + authority.port()));
    }
    String user = authority.user();
    if (user != null && !target.hasHeader("Authorization:.*")) {
      String pair = user.contains(":") ? user : user + ":";
      lines.add("Authorization: Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }
    if (body.length > 0 || Set.of("POST", "PUT", "PATCH").contains(target.method())) {
      lines.add("Content-Length: " + body.length);
    }
    afterTarget = (" HTTP/1.1\r\n" + String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8);
    if (target.mix() == null) {
      String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
      String start =
          target.method() + " " + path + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
      ByteBuffer whole =
          ByteBuffer.allocateDirect(start.length() + afterTarget.length + body.length);
      whole.put(start.getBytes(US_ASCII)).put(afterTarget).put(body).flip();
      unchanging = Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(whole));
    } else {
      unchanging = null;
    }
  }

  ByteBuf write(Exchange exchange, ByteBufAllocator allocator) {
    if (unchanging != null) {
      return unchanging.duplicate();
    }
    byte[] steps = exchange.job().encoded();
    ByteBuf bytes = allocator.directBuffer(32 + steps.length + afterTarget.length);
    bytes
        .writeBytes(BEFORE_SEED)
        .writeCharSequence(Integer.toUnsignedString(exchange.seed()), US_ASCII);
    return bytes.writeBytes(BEFORE_STEPS).writeBytes(steps).writeBytes(afterTarget);
  }
}

package cbench.harness.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.harness.data.Bytes;
import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.ResponseCheck;
import cbench.harness.dynamic.Text;
import cbench.harness.load.Exchange;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.RequestTemplate;
import cbench.harness.work.DrawnRequest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one kind of request, or one part of a flow, into bytes. Only one thread may use it. */
final class RequestWriter {
  private static final byte[] BEFORE_STEPS = "&steps=".getBytes(US_ASCII);
  private static final byte[] BEFORE_LENGTH = "Content-Length: ".getBytes(US_ASCII);
  private static final byte[] LINE_END = "\r\n".getBytes(US_ASCII);

  private final RequestTemplate template;
  private final boolean steps;
  private final boolean inFlow;
  private final boolean head;
  private final boolean hasBody;
  private final boolean closes;
  private final boolean idempotent;
  private final long readRate;

  /** The request up to the end of its path. */
  private final Text start;

  /** What follows that, up to the cookies and the Content-Length. */
  private final Text headers;

  /** A flow's cookies go into one header with those that the scenario gives. */
  private final Text ownCookies;

  private final Bytes body = new Bytes();
  private final Bytes whole = new Bytes();

  /** The buffer of the last request. It is used again once the socket has taken that. */
  private ByteBuf sent = Unpooled.EMPTY_BUFFER;

  /** The whole request if all are alike. */
  private final @Nullable ByteBuf unchanging;

  private RequestWriter(RequestTemplate template, boolean steps, boolean inFlow, long readRate) {
    this.readRate = readRate;
    this.template = template;
    this.steps = steps;
    this.inFlow = inFlow;
    head = template.method().equals("HEAD");
    hasBody = template.hasBody();
    closes = template.closes();
    idempotent = template.idempotent();
    start = Text.join(List.of(Text.of(template.method() + " "), template.path()));
    var lines = new ArrayList<>(List.of(Text.of(" HTTP/1.1\r\n")));
    Text cookies = Text.of("");
    for (RequestTemplate.Header header : template.headers()) {
      if (inFlow && header.name().equalsIgnoreCase("Cookie")) {
        cookies = header.value();
      } else {
        lines.addAll(List.of(Text.of(header.name() + ": "), header.value(), Text.of("\r\n")));
      }
    }
    headers = Text.join(lines);
    ownCookies = cookies;
    if (!steps && !inFlow && start.fixed() && headers.fixed() && template.body().fixed()) {
      fill(new Exchange(0, DrawnRequest.OPAQUE, 0));
      ByteBuffer direct =
          ByteBuffer.allocateDirect(whole.length()).put(whole.array(), 0, whole.length());
      unchanging = Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(direct.flip()));
    } else {
      unchanging = null;
    }
  }

  /** Returns a writer for each part of each kind of request. */
  static RequestWriter[][] of(LoadSpec.Target target) {
    List<List<RequestTemplate>> kinds = RequestTemplate.of(target);
    var writers = new RequestWriter[kinds.size()][];
    for (int kind = 0; kind < writers.length; kind++) {
      List<RequestTemplate> parts = kinds.get(kind);
      long readRate = target.kinds().isEmpty() ? 0 : target.kinds().get(kind).readRate();
      writers[kind] =
          parts.stream()
              .map(part -> new RequestWriter(part, target.sendsSteps(), parts.size() > 1, readRate))
              .toArray(RequestWriter[]::new);
    }
    return writers;
  }

  /** Returns the bytes per second at which to read the response, or 0 for no limit. */
  long readRate() {
    return readRate;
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

  /** Returns null if only the status of a response is read. */
  @Nullable ResponseCheck check() {
    return template.check();
  }

  ByteBuf write(Exchange exchange, ByteBufAllocator allocator) {
    if (unchanging != null) {
      return unchanging;
    }
    fill(exchange);
    if (sent.refCnt() > 1) {
      return allocator.directBuffer(whole.length()).writeBytes(whole.array(), 0, whole.length());
    }
    if (sent.capacity() < whole.length()) {
      // The collector frees a buffer that wraps one of the JDK's.
      sent = Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(2 * whole.length()));
    }
    return sent.clear().writeBytes(whole.array(), 0, whole.length()).retain();
  }

  private void fill(Exchange exchange) {
    RequestState state = exchange.state();
    start.write(state, whole.clear());
    if (steps) {
      whole
          .add(Integer.toUnsignedLong(exchange.seed()))
          .add(BEFORE_STEPS)
          .add(exchange.request().encoded());
    }
    headers.write(state, whole);
    if (inFlow) {
      byte[] own = ownCookies.bytes(state);
      String set = requireNonNull(state).cookiesFor(template.path());
      if (own.length > 0 || !set.isEmpty()) {
        // The parser has read each byte of a header as one character.
        whole
            .addLatin1("Cookie: ")
            .add(own)
            .addLatin1(own.length == 0 || set.isEmpty() ? set : "; " + set)
            .add(LINE_END);
      }
    }
    if (hasBody) {
      template.body().write(state, body.clear());
      whole.add(BEFORE_LENGTH).add(body.length()).add(LINE_END);
    }
    whole.add(LINE_END).add(body.array(), 0, body.length());
  }
}

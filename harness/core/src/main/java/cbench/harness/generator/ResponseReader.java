package cbench.harness.generator;

import cbench.harness.dynamic.Response;
import cbench.harness.load.FailureCause;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the responses on one connection. It keeps their headers and bodies only if it is asked
 * to.
 */
final class ResponseReader implements Response {
  /** A larger buffer is let go after its response, or every connection would keep one. */
  private static final int MOST_REUSED_BYTES = 64 * 1024;

  private static final byte[] NOTHING = {};

  private static final int MOST_HEADER_BYTES = 256 * 1024;

  /** A number is looked for only this far into a body. The rest may be padding. */
  private static final int MOST_NUMBER_BYTES = 64;

  private static final long NOT_A_NUMBER = -2;

  /** What the next bytes are. */
  private enum Expecting {
    STATUS_LINE,
    HEADER,
    BODY,
    BODY_UNTIL_CLOSE,
    CHUNK_SIZE,
    CHUNK,
    CHUNK_END,
    TRAILER,
    NOTHING
  }

  private final LineReader line = new LineReader();
  private final ResponseHead head = new ResponseHead();
  private Expecting expecting = Expecting.STATUS_LINE;

  /** The bytes left of the body or the chunk. */
  private long left;

  /** The bytes of all lines since the last of a body. */
  private int lineBytes;

  private byte[] kept = NOTHING;
  private int keptBytes;
  private boolean answersHead;
  private long number;
  private long bodyBytes;
  private boolean lineEnded;
  private @Nullable FailureCause error;

  /**
   * Says whether the next response answers a HEAD request, and how much of its body to keep. Its
   * headers are kept unless that is 0.
   */
  void expect(boolean head, int keptBytes) {
    this.answersHead = head;
    this.keptBytes = keptBytes;
    kept = kept.length > MOST_REUSED_BYTES ? NOTHING : kept;
  }

  /** Consumes bytes up to the end of a final response, and returns whether that has come. */
  boolean read(ByteBuffer bytes) {
    while (bytes.hasRemaining() && error == null) {
      expecting =
          switch (expecting) {
            case BODY -> counted(bytes, Expecting.NOTHING);
            case CHUNK -> counted(bytes, Expecting.CHUNK_END);
            case BODY_UNTIL_CLOSE -> counted(bytes, expecting);
            case STATUS_LINE, HEADER, CHUNK_SIZE, CHUNK_END, TRAILER, NOTHING -> line(bytes);
          };
      if (expecting == Expecting.NOTHING) {
        expecting = Expecting.STATUS_LINE;
        lineBytes = 0;
        return true;
      }
    }
    return false;
  }

  private Expecting line(ByteBuffer bytes) {
    int start = bytes.position();
    boolean whole = line.next(bytes);
    lineBytes += bytes.position() - start;
    if (lineBytes > MOST_HEADER_BYTES
        || (!whole && expecting == Expecting.STATUS_LINE && !ResponseHead.mayBegin(line))) {
      return fail(FailureCause.NOT_HTTP);
    }
    if (!whole) {
      return expecting;
    }
    boolean empty = line.length() == 0;
    return switch (expecting) {
      case STATUS_LINE ->
          empty ? expecting : head.begin(line) ? Expecting.HEADER : fail(FailureCause.NOT_HTTP);
      case HEADER ->
          empty ? body() : head.add(line, keptBytes > 0) ? expecting : fail(FailureCause.NOT_HTTP);
      case CHUNK_SIZE -> chunk();
      case CHUNK_END -> empty ? Expecting.CHUNK_SIZE : fail(FailureCause.CUT_SHORT);
      case TRAILER -> empty ? Expecting.NOTHING : expecting;
      case BODY, BODY_UNTIL_CLOSE, CHUNK, NOTHING -> throw new IllegalStateException("no line");
    };
  }

  /** Says what follows the headers, by the rules of RFC 9112, section 6.3. */
  private Expecting body() {
    number = -1;
    bodyBytes = 0;
    lineEnded = false;
    int status = head.status();
    if (status < 200) {
      return status == 101 ? fail(FailureCause.SWITCHED) : Expecting.STATUS_LINE;
    }
    if (answersHead || status == 204 || status == 304) {
      return Expecting.NOTHING;
    }
    if (head.chunked()) {
      return Expecting.CHUNK_SIZE;
    }
    left = head.contentLength() < 0 ? Long.MAX_VALUE : head.contentLength();
    return left == Long.MAX_VALUE
        ? Expecting.BODY_UNTIL_CLOSE
        : left == 0 ? Expecting.NOTHING : Expecting.BODY;
  }

  private Expecting chunk() {
    left = line.number(0, 16);
    return left < 0
        ? fail(FailureCause.CUT_SHORT)
        : left == 0 ? Expecting.TRAILER : Expecting.CHUNK;
  }

  private Expecting counted(ByteBuffer bytes, Expecting afterwards) {
    int length = (int) Math.min(left, bytes.remaining());
    content(bytes, length);
    bytes.position(bytes.position() + length);
    left -= length;
    lineBytes = 0;
    return left == 0 ? afterwards : expecting;
  }

  private Expecting fail(FailureCause cause) {
    error = cause;
    return expecting;
  }

  /** The server has closed the connection; returns whether that is how a response ended. */
  boolean readEnd() {
    boolean unbounded = expecting == Expecting.BODY_UNTIL_CLOSE;
    if (!unbounded && error == null && (expecting != Expecting.STATUS_LINE || line.unfinished())) {
      error = FailureCause.CUT_SHORT;
    }
    return unbounded;
  }

  @Override
  public int status() {
    return head.status();
  }

  @Override
  public List<String> headers(String name) {
    return head.values(name);
  }

  @Override
  public byte[] kept() {
    return kept;
  }

  @Override
  public int keptLength() {
    return (int) Math.min(bodyBytes, keptBytes);
  }

  /** Returns the body as an unsigned decimal number, or a negative one if it is anything else. */
  long number() {
    return number;
  }

  @Override
  public long bodyBytes() {
    return bodyBytes;
  }

  /** Returns the rest of a body whose length was announced, and otherwise 0. */
  long bodyBytesLeft() {
    return expecting == Expecting.BODY ? left : 0;
  }

  boolean reusable() {
    return head.keepsConnection();
  }

  /** Returns why the bytes are no valid response, or null if they are valid so far. */
  @Nullable FailureCause error() {
    return error;
  }

  private void content(ByteBuffer bytes, int length) {
    if (bodyBytes < keptBytes) {
      int end = (int) Math.min(keptBytes, bodyBytes + length);
      if (end > kept.length) {
        kept = Arrays.copyOf(kept, Math.max(end, 2 * kept.length));
      }
      bytes.get(bytes.position(), kept, (int) bodyBytes, end - (int) bodyBytes);
    }
    int digitsEnd = bytes.position() + Math.clamp(MOST_NUMBER_BYTES - bodyBytes, 0, length);
    bodyBytes += length;
    for (int i = bytes.position(); i < digitsEnd && number != NOT_A_NUMBER; i++) {
      int digit = bytes.get(i) - '0';
      if (digit >= 0 && digit <= 9 && number <= 0xFFFF_FFFFL && !lineEnded) {
        number = Math.max(number, 0) * 10 + digit;
      } else if (bytes.get(i) == '\n' || bytes.get(i) == '\r') {
        lineEnded = true;
      } else {
        number = NOT_A_NUMBER;
      }
    }
  }
}

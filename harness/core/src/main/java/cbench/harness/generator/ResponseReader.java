package cbench.harness.generator;

import cbench.harness.dynamic.Response;
import cbench.harness.load.FailureCause;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/**
 * Follows the responses on one connection. It keeps their headers and bodies only if it is asked
 * to.
 */
final class ResponseReader implements HttpParser.ResponseHandler, Response {
  /** A larger buffer is let go after its response, or every connection would keep one. */
  private static final int MOST_REUSED_BYTES = 64 * 1024;

  private static final byte[] NOTHING = {};

  private static final int MOST_HEADER_BYTES = 256 * 1024;
  private static final int MOST_KEPT_HEAD_BYTES = 512;

  /** A number is looked for only this far into a body. The rest may be padding. */
  private static final int MOST_NUMBER_BYTES = 64;

  private static final long NOT_A_NUMBER = -2;

  private final HttpParser parser = new HttpParser(this, MOST_HEADER_BYTES, HttpCompliance.LEGACY);

  private ByteBuffer lastHead = ByteBuffer.allocate(0);

  /** The body's length from its header; -1 if something else ends the body, or it has none. */
  private long bodyLength;

  private final List<HttpField> fields = new ArrayList<>(0);
  private byte[] kept = NOTHING;
  private int keptBytes;
  private boolean head;
  private int status;
  private long number;
  private long bodyBytes;
  private boolean lineEnded;
  private boolean persistent;
  private boolean closing;
  private boolean complete;
  private @Nullable FailureCause error;

  ResponseReader() {
    parser.setHeaderCacheSize(0);
  }

  /**
   * Says whether the next response answers a HEAD request, and how much of its body to keep. Its
   * headers are kept unless that is 0.
   */
  void expect(boolean head, int keptBytes) {
    if (head != this.head || (keptBytes > 0 && this.keptBytes == 0)) {
      this.head = head;
      parser.setHeadResponse(head);
      lastHead.limit(0);
    }
    this.keptBytes = keptBytes;
    kept = kept.length > MOST_REUSED_BYTES ? NOTHING : kept;
  }

  /** Consumes bytes up to the end of a final response, and returns whether that has come. */
  boolean read(ByteBuffer bytes) {
    int start = bytes.position();
    boolean fresh = parser.isStart();
    if (fresh && repeatsLastHead(bytes)) {
      startBody();
      content(bytes.position(start + lastHead.limit()));
      bytes.position(bytes.limit());
      return true;
    }
    lastHead.limit(0);
    boolean complete = parse(bytes);
    long headLength = bytes.position() - start - bodyLength;
    if (complete && fresh && bodyLength >= 0 && headLength <= MOST_KEPT_HEAD_BYTES) {
      if (headLength > lastHead.capacity()) {
        lastHead = ByteBuffer.allocate((int) headLength);
      }
      lastHead.limit((int) headLength).put(0, bytes, start, (int) headLength);
    }
    return complete;
  }

  /** Most responses come whole, under the same head as the one before, and need no parsing. */
  private boolean repeatsLastHead(ByteBuffer bytes) {
    int length = lastHead.limit();
    if (length == 0 || bytes.remaining() != length + bodyLength) {
      return false;
    }
    int mismatch = bytes.mismatch(lastHead);
    return mismatch < 0 || mismatch == length;
  }

  private void startBody() {
    number = -1;
    bodyBytes = 0;
    lineEnded = false;
  }

  private boolean parse(ByteBuffer bytes) {
    do {
      parser.parseNext(bytes);
      if (complete) {
        complete = false;
        parser.reset();
        parser.setHeadResponse(head);
        if (status == 101) {
          error = FailureCause.SWITCHED;
        } else if (status >= 200) {
          return true;
        }
      }
    } while (bytes.hasRemaining() && error == null);
    return false;
  }

  /** The server has closed the connection; returns whether that is how a response ended. */
  boolean readEnd() {
    boolean unbounded = parser.isState(HttpParser.State.EOF_CONTENT);
    if (!unbounded && !parser.isStart()) {
      earlyEOF();
    }
    return unbounded;
  }

  @Override
  public int status() {
    return status;
  }

  @Override
  public List<String> headers(String name) {
    List<String> values = List.of();
    for (int i = 0; i < fields.size(); i++) {
      HttpField field = fields.get(i);
      if (field.getName().length() == name.length() && field.is(name)) {
        values = values.isEmpty() ? new ArrayList<>() : values;
        values.add(field.getValue());
      }
    }
    return values;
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

  boolean reusable() {
    return persistent && !closing;
  }

  /** Returns why the bytes are no valid response, or null if they are valid so far. */
  @Nullable FailureCause error() {
    return error;
  }

  @Override
  public void startResponse(HttpVersion version, int status, @Nullable String reason) {
    this.status = status;
    fields.clear();
    startBody();
    persistent = version == HttpVersion.HTTP_1_1;
    closing = false;
  }

  @Override
  public void parsedHeader(HttpField field) {
    if (keptBytes > 0) {
      fields.add(field);
    }
    if (field.getHeader() == HttpHeader.CONNECTION) {
      persistent = persistent || field.contains("keep-alive");
      closing = closing || field.contains("close");
    }
  }

  @Override
  public boolean headerComplete() {
    return false;
  }

  @Override
  public boolean content(ByteBuffer bytes) {
    if (bodyBytes < keptBytes) {
      int end = (int) Math.min(keptBytes, bodyBytes + bytes.remaining());
      if (end > kept.length) {
        kept = Arrays.copyOf(kept, Math.max(end, 2 * kept.length));
      }
      bytes.get(bytes.position(), kept, (int) bodyBytes, end - (int) bodyBytes);
    }
    int digitsEnd =
        bytes.position() + Math.clamp(MOST_NUMBER_BYTES - bodyBytes, 0, bytes.remaining());
    bodyBytes += bytes.remaining();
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
    return false;
  }

  @Override
  public boolean contentComplete() {
    return false;
  }

  @Override
  public boolean messageComplete() {
    complete = true;
    boolean counted = !parser.isChunking() && parser.getContentRead() == parser.getContentLength();
    bodyLength = counted ? parser.getContentLength() : -1;
    return true;
  }

  @Override
  public void earlyEOF() {
    error = FailureCause.CUT_SHORT;
  }

  @Override
  public void badMessage(HttpException failure) {
    error = FailureCause.NOT_HTTP;
  }
}

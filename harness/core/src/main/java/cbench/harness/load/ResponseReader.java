package cbench.harness.load;

import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** Follows the responses on one connection, and keeps of each only its status and its number. */
final class ResponseReader implements HttpParser.ResponseHandler {
  private static final int MOST_HEADER_BYTES = 256 * 1024;
  private static final long NOT_A_NUMBER = -2;

  private final HttpParser parser = new HttpParser(this, MOST_HEADER_BYTES, HttpCompliance.LEGACY);
  private final boolean head;
  private int status;
  private long number;
  private boolean reusable;
  private boolean complete;
  private @Nullable String error;

  ResponseReader(boolean head) {
    this.head = head;
    parser.setHeaderCacheSize(0);
    parser.setHeadResponse(head);
  }

  /** Consumes bytes up to the end of a final response, and returns whether that has come. */
  boolean read(ByteBuffer bytes) {
    do {
      parser.parseNext(bytes);
      if (complete) {
        complete = false;
        parser.reset();
        parser.setHeadResponse(head);
        if (status >= 200) {
          return true;
        }
      }
    } while (bytes.hasRemaining() && error == null);
    return false;
  }

  /** The server has closed the connection; returns whether that is how a response ended. */
  boolean readEnd() {
    parser.atEOF();
    return read(ByteBuffer.allocate(0));
  }

  int status() {
    return status;
  }

  /** The body as an unsigned decimal number; negative if it is anything else. */
  long number() {
    return number;
  }

  boolean reusable() {
    return reusable;
  }

  /** Why the bytes are not HTTP, if they aren't. */
  @Nullable String error() {
    return error;
  }

  @Override
  public void startResponse(HttpVersion version, int status, @Nullable String reason) {
    this.status = status;
    number = -1;
    reusable = version == HttpVersion.HTTP_1_1;
  }

  @Override
  public void parsedHeader(HttpField field) {
    if (field.getHeader() == HttpHeader.CONNECTION) {
      reusable = !field.contains("close") && (reusable || field.contains("keep-alive"));
    }
  }

  @Override
  public boolean headerComplete() {
    return false;
  }

  @Override
  public boolean content(ByteBuffer bytes) {
    for (int i = bytes.position(); i < bytes.limit() && number != NOT_A_NUMBER; i++) {
      int digit = bytes.get(i) - '0';
      if (digit >= 0 && digit <= 9 && number <= 0xFFFF_FFFFL) {
        number = Math.max(number, 0) * 10 + digit;
      } else if (bytes.get(i) != '\n' && bytes.get(i) != '\r') {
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
    return true;
  }

  @Override
  public void earlyEOF() {
    error = "the response was cut short or malformed";
  }

  @Override
  public void badMessage(HttpException failure) {
    error = "malformed response: " + failure.getReason();
  }
}

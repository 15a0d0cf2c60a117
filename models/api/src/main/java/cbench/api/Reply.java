package cbench.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * An HTTP status with its plain-text body.
 *
 * @param size the length to which {@link #bytes} pads the body with line feeds
 */
public record Reply(int status, String body, int size) {
  public static final Reply OVERLOADED = new Reply(503, "the queue is full");

  public Reply(int status, String body) {
    this(status, body, 0);
  }

  /**
   * Returns the reply to a request whose steps ended in {@code state}, of the size that they ask
   * for.
   */
  public static Reply ok(int state, Request request) {
    return new Reply(
        200, Integer.toUnsignedString(state), (int) Request.responseBytes(request.steps()));
  }

  /** Returns the reply to a request without {@code respond} steps that ended in {@code state}. */
  public static Reply ok(int state) {
    return new Reply(200, Integer.toUnsignedString(state));
  }

  /** Returns the reply to a request that was queued, and is accounted for at {@code /jobs}. */
  public static Reply accepted(Request request) {
    return new Reply(202, Integer.toUnsignedString(request.seed()));
  }

  /** Returns the reply to a request that the backend, a query, a call or a worker failed. */
  public static Reply badGateway(String cause) {
    return new Reply(502, cause);
  }

  /** Reads what {@link #line} wrote. */
  public static Reply parse(String line) {
    int end = line.indexOf(' ', 4);
    return new Reply(
        Integer.parseInt(line, 0, 3, 10),
        line.substring(end + 1),
        Integer.parseInt(line, 4, end, 10));
  }

  /** Returns this reply as one line, in which form it passes between processes or runtimes. */
  public String line() {
    return String.join(" ", Integer.toString(status), Integer.toString(size), body);
  }

  /** Returns the body as it is sent. */
  public byte[] bytes() {
    byte[] text = body.getBytes(ISO_8859_1);
    if (size <= text.length) {
      return text;
    }
    byte[] padded = Arrays.copyOf(text, size);
    Arrays.fill(padded, text.length, size, (byte) '\n');
    return padded;
  }
}

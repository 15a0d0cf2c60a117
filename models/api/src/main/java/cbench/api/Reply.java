package cbench.api;

/** An HTTP status with its plain-text body. */
public record Reply(int status, String body) {
  public static final Reply OVERLOADED = new Reply(503, "the queue is full");

  /** The answer to a request whose steps ended in {@code state}. */
  public static Reply ok(int state) {
    return new Reply(200, Integer.toUnsignedString(state));
  }

  /** The request has been queued, and will be accounted for at {@code /jobs}. */
  public static Reply accepted(Request request) {
    return new Reply(202, Integer.toUnsignedString(request.seed()));
  }

  /** Something behind the server failed the request. */
  public static Reply badGateway(String cause) {
    return new Reply(502, cause);
  }

  /** Reads what {@link #line} wrote. */
  public static Reply parse(String line) {
    return new Reply(Integer.parseInt(line, 0, 3, 10), line.substring(4));
  }

  /** This reply as text, in which it crosses between processes or runtimes. */
  public String line() {
    return String.join(" ", Integer.toString(status), body);
  }
}

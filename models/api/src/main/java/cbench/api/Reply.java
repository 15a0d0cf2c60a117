package cbench.api;

/** An HTTP status with its plain-text body. */
public record Reply(int status, String body) {
  public static final Reply OVERLOADED = new Reply(503, "the queue is full");

  /** Returns the reply to a request whose steps ended in {@code state}. */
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
    return new Reply(Integer.parseInt(line, 0, 3, 10), line.substring(4));
  }

  /** Returns this reply as one line, in which form it passes between processes or runtimes. */
  public String line() {
    return String.join(" ", Integer.toString(status), body);
  }
}

package cbench.harness;

/** What was asked cannot be done as it stands, and nothing was started. Exit code 2. */
public class BadUsage extends RuntimeException {
  public BadUsage(String message) {
    super(message);
  }
}

package cbench.harness;

/** The run cannot go on, for a reason that the message gives in the user's terms. Exit code 1. */
public class CannotMeasure extends RuntimeException {
  public CannotMeasure(String message) {
    super(message);
  }

  public CannotMeasure(String message, Throwable cause) {
    super(message, cause);
  }
}

package cbench.scenarios;

/** A scenario that cannot be run. The message says where and why, and is ready to print. */
public final class ScenarioException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ScenarioException(String message) {
    super(message);
  }
}

package cbench.harness.io;

/** Work that is due at certain times. Its loop calls every method, so none may block. */
public interface Timed {
  long NEVER = Long.MAX_VALUE;

  /** Returns when to call {@link #fire} next, on {@link Loop#now}'s clock. */
  long dueAt();

  void fire(long now);

  /** Whether it expects input whose time of arrival matters, so that the loop should spin. */
  boolean listening();
}

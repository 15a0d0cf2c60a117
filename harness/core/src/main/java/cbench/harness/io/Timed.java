package cbench.harness.io;

/** Work that is due at certain times. Its loop calls every method, so none may block. */
public interface Timed {
  long NEVER = Long.MAX_VALUE;

  /** Returns when to call {@link #fire} next, on {@link Loop#now}'s clock. */
  long dueAt();

  void fire(long now);

  /** Returns how many inputs it expects whose time of arrival matters. A loop spins for those. */
  int awaited();
}

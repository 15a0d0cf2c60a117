package cbench.harness.io;

/** Work that is due at certain times. Its loop calls every method, so none may block. */
public interface Timed {
  long NEVER = Long.MAX_VALUE;

  /** When {@link #fire} is next wanted, on {@link Loop#now}'s clock. */
  long dueAt();

  void fire(long now);

  /** Whether input is expected whose time of arrival matters. */
  boolean listening();
}

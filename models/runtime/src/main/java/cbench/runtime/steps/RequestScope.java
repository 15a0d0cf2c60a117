package cbench.runtime.steps;

import cbench.api.Xorshift;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The memory that a request holds, and whether it holds the lock. Parallel branches share one. */
public final class RequestScope {
  private static final Queue<byte[]> LEAKED = new ConcurrentLinkedQueue<>();

  private final List<byte[]> memory;
  private final boolean locked;

  public RequestScope() {
    this(Collections.synchronizedList(new ArrayList<>()), false);
  }

  private RequestScope(List<byte[]> memory, boolean locked) {
    this.memory = memory;
    this.locked = locked;
  }

  /** Returns whether an enclosing {@code locked} group already holds the lock. */
  public boolean holdsLock() {
    return locked;
  }

  public RequestScope underLock() {
    return new RequestScope(memory, true);
  }

  int allocate(long bytes, int state) {
    memory.add(new byte[Math.toIntExact(bytes)]);
    return Xorshift.next(state);
  }

  static int leak(long bytes, int state) {
    LEAKED.add(new byte[Math.toIntExact(bytes)]);
    return Xorshift.next(state);
  }

  /** Releases the memory of {@code alloc} steps. Call it when the request has ended. */
  public void end() {
    memory.clear();
  }
}

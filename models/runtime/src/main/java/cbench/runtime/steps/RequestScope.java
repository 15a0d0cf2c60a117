package cbench.runtime.steps;

import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.runtime.sql.JdbcPool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a request holds, and the lock and connections that the groups around a step hold.
 * Parallel branches share one.
 */
public final class RequestScope {
  private static final Queue<byte[]> LEAKED = new ConcurrentLinkedQueue<>();

  private final List<byte[]> memory;
  private final boolean locked;
  private final Set<Integer> heldBackends;
  private final JdbcPool.@Nullable Transaction transaction;

  public RequestScope() {
    this(Collections.synchronizedList(new ArrayList<>()), false, Set.of(), null);
  }

  private RequestScope(
      List<byte[]> memory,
      boolean locked,
      Set<Integer> heldBackends,
      JdbcPool.@Nullable Transaction transaction) {
    this.memory = memory;
    this.locked = locked;
    this.heldBackends = heldBackends;
    this.transaction = transaction;
  }

  /** Returns whether an enclosing {@code locked} group already holds the lock. */
  public boolean holdsLock() {
    return locked;
  }

  public RequestScope underLock() {
    return new RequestScope(memory, true, heldBackends, transaction);
  }

  /** Returns the scope inside a group that holds a connection of this backend. */
  public RequestScope holding(int backend) {
    var held = new HashSet<>(heldBackends);
    held.add(backend);
    return new RequestScope(memory, locked, held, transaction);
  }

  RequestScope in(JdbcPool.Transaction inner) {
    return new RequestScope(memory, locked, holding(0).heldBackends, inner);
  }

  JdbcPool.@Nullable Transaction transaction() {
    return transaction;
  }

  /** Returns the call to make for a {@code wait} or {@code block} step in this scope. */
  public Step.Leaf call(Step.Leaf step) {
    return step.use() == Step.PoolUse.BORROW && heldBackends.contains(step.backend())
        ? new Step.Leaf(step.kind(), step.amount(), step.backend(), Step.PoolUse.HELD)
        : step;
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

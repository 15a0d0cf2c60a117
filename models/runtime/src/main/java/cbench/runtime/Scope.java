package cbench.runtime;

import cbench.api.Step;
import cbench.api.Xorshift;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What a step inherits from the request around it. Parallel branches share one. */
public final class Scope {
  private static final Queue<byte[]> LEAKED = new ConcurrentLinkedQueue<>();

  private final List<byte[]> memory;
  private final boolean locked;

  public Scope() {
    this(Collections.synchronizedList(new ArrayList<>()), false);
  }

  private Scope(List<byte[]> memory, boolean locked) {
    this.memory = memory;
    this.locked = locked;
  }

  /** Whether a {@code locked} group must take the lock: one inside another has it already. */
  public boolean needsLock(Step.Group group) {
    return group.kind() == Step.Kind.LOCKED && !locked;
  }

  public Scope underLock() {
    return new Scope(memory, true);
  }

  /** The state after an {@code alloc} or a {@code leak} step. */
  public int allocate(Step.Leaf step, int state) {
    Collection<byte[]> holder = step.kind() == Step.Kind.LEAK ? LEAKED : memory;
    holder.add(new byte[Math.toIntExact(step.amount())]);
    return Xorshift.next(state);
  }

  /** Lets go of the memory, once the request has ended. */
  public void end() {
    memory.clear();
  }
}

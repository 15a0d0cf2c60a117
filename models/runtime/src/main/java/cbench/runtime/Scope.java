package cbench.runtime;

import cbench.api.Step;
import java.util.ArrayList;
import java.util.List;

/** What a step inherits from the request around it. */
final class Scope {
  private final List<byte[]> memory;
  private final boolean locked;

  Scope() {
    this(new ArrayList<>(), false);
  }

  private Scope(List<byte[]> memory, boolean locked) {
    this.memory = memory;
    this.locked = locked;
  }

  /** Whether a {@code locked} group must take the lock: one inside another has it already. */
  boolean needsLock(Step.Group group) {
    return group.kind() == Step.Kind.LOCKED && !locked;
  }

  Scope underLock() {
    return new Scope(memory, true);
  }

  void hold(byte[] bytes) {
    synchronized (memory) {
      memory.add(bytes);
    }
  }

  /** Lets go of the memory, once every branch of the request has finished. */
  void end() {
    memory.clear();
  }
}

package cbench.harness.simulation;

import cbench.api.Resource;
import cbench.api.Step;
import cbench.harness.work.DrawnRequest;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks the steps of a request, or of one of its parallel branches, on simulated time. For each
 * step it holds the resources that the model describes as held during that kind of step. A round of
 * the CPU step takes a nanosecond.
 */
final class Branch {
  /** A run gives the sockets to a slow client buffers of this size, both together. */
  private static final int BUFFERED_BYTES = 24 * 1024;

  private final Instance instance;
  private final int connection;
  private final @Nullable Branch parent;

  /** For each of the instance's resources, the queue from which this branch holds one. */
  private final SimulatedResource.@Nullable WaitQueue[] held;

  /** This has a bit for each backend of which a connection is held. */
  private long connections;

  /** The model's own CPU time, which is spent before the next step that is no computation. */
  private long overheadNanos;

  /** The status with which it has failed, or 0. */
  private int failure;

  private Branch(Instance instance, int connection, @Nullable Branch parent) {
    this.instance = instance;
    this.connection = connection;
    this.parent = parent;
    this.held = new SimulatedResource.WaitQueue[instance.resources().size()];
    this.connections = parent == null ? 0 : parent.connections;
  }

  /**
   * Serves a request, and gives {@code reply} its status when the server begins to answer. {@code
   * readRate} is its client's, or 0.
   */
  static void serve(
      Instance instance, int connection, DrawnRequest request, long readRate, IntConsumer reply) {
    var root = new Branch(instance, connection, null);
    Costs costs = instance.costs();
    root.overheadNanos =
        instance.overheadNanos(costs.requestNanos())
            + Math.round(costs.byteNanos() * request.responseBytes());
    root.sequence(
        request.steps(),
        0,
        () ->
            root.compute(
                0,
                () -> {
                  reply.accept(root.failure == 0 ? 200 : root.failure);
                  root.write(
                      readRate == 0
                          ? 0
                          : Math.round(
                              Math.max(0, request.responseBytes() - BUFFERED_BYTES)
                                  * 1e9
                                  / readRate));
                }));
  }

  private void write(long nanos) {
    if (nanos == 0 || failure != 0) {
      releaseAll();
    } else {
      hold(Step.Kind.RESPOND, () -> instance.events().after(nanos, this::releaseAll));
    }
  }

  private void sequence(List<Step> steps, int index, Runnable then) {
    if (index == steps.size() || failure != 0) {
      then.run();
    } else {
      step(steps.get(index), () -> sequence(steps, index + 1, then));
    }
  }

  private void step(Step step, Runnable then) {
    Runnable action =
        switch (step.kind()) {
          case CPU -> () -> compute(((Step.Leaf) step).amount(), then);
          case WAIT, BLOCK -> () -> call((Step.Leaf) step, then);
          case PIN ->
              () ->
                  begin(
                      Step.Kind.PIN,
                      then,
                      () -> instance.events().after(((Step.Leaf) step).amount() * 1000, then));
          case RESPOND -> then;
          case HOLD -> () -> withConnection((Step.Group) step, then);
          case SEQUENCE -> () -> sequence(((Step.Group) step).steps(), 0, then);
          case PARALLEL -> () -> compute(0, () -> parallel(((Step.Group) step).steps(), then));
          case LOCKED -> () -> compute(0, () -> locked(((Step.Group) step).steps(), then));
          case ALLOC, LEAK, FILE, SQL, CALL, TRANSACTION ->
              throw new IllegalArgumentException(step + " can't be simulated");
        };
    action.run();
  }

  /** Spends {@code nanos} and any overhead on a core. */
  private void compute(long nanos, Runnable then) {
    long total = nanos + overheadNanos;
    overheadNanos = 0;
    if (total == 0 || failure != 0) {
      then.run();
      return;
    }
    hold(
        Step.Kind.CPU,
        () -> {
          if (failure != 0) {
            then.run();
            return;
          }
          for (int i = 0; i < held.length; i++) {
            long slice = resource(i).queueing().sliceNanos();
            if (held[i] != null && slice > 0 && slice < total) {
              int sliced = i;
              instance
                  .cores()
                  .compute(
                      slice,
                      () -> {
                        release(sliced);
                        compute(total - slice, then);
                      });
              return;
            }
          }
          instance.cores().compute(total, then);
        });
  }

  /** Gets ready for a step of this kind and runs {@code action}, or else {@code failed}. */
  private void begin(Step.Kind kind, Runnable failed, Runnable action) {
    compute(0, () -> hold(kind, () -> (failure == 0 ? action : failed).run()));
  }

  private void call(Step.Leaf leaf, Runnable then) {
    boolean overHeld =
        leaf.use() == Step.PoolUse.BORROW && (connections >> leaf.backend() & 1) == 1;
    begin(
        leaf.kind(),
        then,
        () ->
            instance
                .backends()
                .call(
                    instance.number(),
                    leaf,
                    overHeld ? Step.PoolUse.HELD : leaf.use(),
                    status -> {
                      failure = status;
                      overheadNanos += instance.overheadNanos(instance.costs().callNanos());
                      then.run();
                    }));
  }

  private void withConnection(Step.Group hold, Runnable then) {
    long before = connections;
    call(
        hold.call(Step.PoolUse.TAKE),
        () -> {
          if (failure != 0) {
            then.run();
            return;
          }
          connections |= 1L << hold.backend();
          sequence(
              hold.steps(),
              0,
              () -> {
                int outcome = failure;
                connections = before;
                failure = 0;
                call(
                    hold.call(Step.PoolUse.GIVE_BACK),
                    () -> {
                      failure = outcome;
                      then.run();
                    });
              });
        });
  }

  private void locked(List<Step> steps, Runnable then) {
    Runnable inside =
        () ->
            sequence(
                steps,
                0,
                () -> {
                  instance.lock().giveBack();
                  then.run();
                });
    if (instance.lock().take()) {
      inside.run();
    } else {
      instance.lock().await(_ -> inside.run());
      releaseUnless(Step.Kind.LOCKED);
    }
  }

  private void parallel(List<Step> steps, Runnable then) {
    if (steps.isEmpty() || failure != 0) {
      then.run();
      return;
    }
    releaseUnless(Step.Kind.PARALLEL);
    int[] running = {steps.size()};
    for (Step step : steps) {
      var branch = new Branch(instance, connection, this);
      branch.step(
          step,
          () -> {
            branch.releaseAll();
            overheadNanos += branch.overheadNanos;
            failure = failure == 0 ? branch.failure : failure;
            if (--running[0] == 0) {
              then.run();
            }
          });
    }
  }

  /**
   * Gives back what a step of this kind does not hold, and waits for what it does. A refusal fails
   * the branch.
   */
  private void hold(Step.Kind kind, Runnable then) {
    releaseUnless(kind);
    for (int i = 0; i < held.length && failure == 0; i++) {
      if (held[i] != null || !resource(i).heldDuring().contains(kind) || heldByParent(i)) {
        continue;
      }
      SimulatedResource.WaitQueue queue = instance.resources().get(i).choose(connection);
      if (!queue.take()) {
        int awaited = i;
        queue.await(
            granted -> {
              held[awaited] = granted ? queue : null;
              failure = granted ? 0 : 503;
              hold(kind, then);
            });
        return;
      }
      held[i] = queue;
    }
    then.run();
  }

  private boolean heldByParent(int index) {
    return parent != null && (parent.held[index] != null || parent.heldByParent(index));
  }

  private void releaseUnless(Step.Kind kind) {
    for (int i = 0; i < held.length; i++) {
      Resource resource = resource(i);
      if (kind == Step.Kind.PARALLEL
          ? resource.perBranch()
          : !resource.heldDuring().contains(kind)) {
        release(i);
      }
    }
  }

  private void releaseAll() {
    for (int i = 0; i < held.length; i++) {
      release(i);
    }
  }

  private void release(int index) {
    SimulatedResource.WaitQueue queue = held[index];
    if (queue != null) {
      held[index] = null;
      queue.giveBack();
    }
  }

  private Resource resource(int index) {
    return instance.resources().get(index).description();
  }
}

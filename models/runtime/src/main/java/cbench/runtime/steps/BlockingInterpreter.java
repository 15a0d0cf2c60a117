package cbench.runtime.steps;

import cbench.api.Answers;
import cbench.api.Interpreter;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Step.Group;
import cbench.api.Step.Leaf;
import cbench.runtime.StepFailure;
import cbench.runtime.sql.JdbcPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Walks the steps on the calling thread. Each instance has its own backend connections. */
public final class BlockingInterpreter implements Interpreter {
  private static final Object LOCK = new Object();

  private final LeafRunner leaves = LeafRunner.withJdbc();
  private final Executor branches;
  private final long sliceNanos;

  /** Makes an interpreter that runs parallel branches on a cached pool of platform threads. */
  public BlockingInterpreter() {
    this(Executors.newCachedThreadPool(), 0);
  }

  /** See {@link Host#interpreter(Executor, long)}. */
  public BlockingInterpreter(Executor branches, long sliceNanos) {
    this.branches = branches;
    this.sliceNanos = sliceNanos;
  }

  @Override
  public Reply run(Request request) {
    var scope = new RequestScope();
    try {
      return Reply.ok(sequence(request.steps(), request.seed(), scope), request);
    } catch (IOException | RuntimeException | Error e) {
      return StepFailure.reply(e);
    } finally {
      scope.end();
    }
  }

  private int sequence(List<Step> steps, int seed, RequestScope scope) throws IOException {
    int state = seed;
    for (int i = 0; i < steps.size(); i++) {
      state = step(steps.get(i), state, scope);
    }
    return state;
  }

  private int step(Step step, int state, RequestScope scope) throws IOException {
    return switch (step.kind()) {
      case CPU ->
          sliceNanos > 0 ? sliced((Leaf) step, state) : leaves.run((Leaf) step, state, scope);
      case WAIT, BLOCK, PIN, ALLOC, LEAK, FILE, SQL, CALL, RESPOND ->
          leaves.run((Leaf) step, state, scope);
      case HOLD -> hold((Group) step, state, scope);
      case TRANSACTION -> transaction(((Group) step).steps(), state, scope);
      case SEQUENCE -> sequence(((Group) step).steps(), state, scope);
      case PARALLEL -> parallel(((Group) step).steps(), state, scope);
      case LOCKED -> locked(((Group) step).steps(), state, scope);
    };
  }

  private int hold(Group hold, int seed, RequestScope scope) throws IOException {
    int state = leaves.run(hold.call(Step.PoolUse.TAKE), seed, scope);
    try {
      state = sequence(hold.steps(), state, scope.holding(hold.backend()));
    } finally {
      state = leaves.run(hold.call(Step.PoolUse.GIVE_BACK), state, scope);
    }
    return state;
  }

  private int transaction(List<Step> steps, int seed, RequestScope scope) throws IOException {
    JdbcPool.Transaction transaction = leaves.begin();
    boolean succeeded = false;
    try {
      int state = sequence(steps, seed, scope.in(transaction));
      succeeded = true;
      return state;
    } finally {
      transaction.end(succeeded);
    }
  }

  private int locked(List<Step> steps, int state, RequestScope scope) throws IOException {
    if (scope.holdsLock()) {
      return sequence(steps, state, scope);
    }
    synchronized (LOCK) {
      return sequence(steps, state, scope.underLock());
    }
  }

  private int sliced(Leaf cpu, int state) {
    var computation = new SlicedComputation(state, cpu.amount());
    while (!computation.advance(sliceNanos)) {
      FairYield.yieldCarrier();
    }
    return computation.state();
  }

  /** Forks every branch but the last, which this thread runs itself. */
  private int parallel(List<Step> steps, int state, RequestScope scope) {
    var results = new ArrayList<CompletableFuture<Integer>>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      int seed = Answers.branchSeed(state, i);
      Executor executor = i < steps.size() - 1 ? branches : Runnable::run;
      results.add(StateFutures.supply(() -> step(step, seed, scope), executor));
    }
    return StateFutures.join(results).join();
  }
}

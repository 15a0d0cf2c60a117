package cbench.harness.backend;

import static cbench.api.Step.PoolUse.BORROW;
import static cbench.api.Step.PoolUse.GIVE_BACK;
import static cbench.api.Step.PoolUse.HELD;
import static cbench.api.Step.PoolUse.TAKE;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Step;
import cbench.scenarios.BackendSpec;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The pool and the timeouts, on a clock that the test moves. */
final class SimulatedBackendTest {
  private final List<String> answers = new ArrayList<>();
  private SimulatedBackend backend;
  private long now;

  @Test
  void aHeldConnectionKeepsOthersWaitingInOrderUntilItIsGivenBack() {
    open(BackendSpec.healthy(null).withPool(1), true);
    call("a", TAKE, 0);
    call("b", BORROW, 5);
    call("c", TAKE, 0);
    call("a", HELD, 10);
    runUntil(50);
    assertThat(backend.poolStuckNanos(now)).isEqualTo(50);
    call("a", GIVE_BACK, 0);
    runUntil(100);
    assertThat(answers).containsExactly("a ok 0", "a ok 10", "a ok 50", "b ok 55", "c ok 55");
    assertThat(backend.poolStuckNanos(now)).isZero();
  }

  @Test
  void aCallThatTimesOutFreesItsConnectionButNotTheBackend() {
    open(BackendSpec.healthy(1).withPool(1).withPoolTimeoutNanos(25L).withTimeoutNanos(20L), true);
    call("a", BORROW, 30);
    call("b", BORROW, 5);
    call("c", BORROW, 5);
    runUntil(100);
    assertThat(answers).containsExactly("a LATE 20", "c BUSY 25", "b ok 35");
    assertThat(backend.refusals()).isEqualTo(1);
  }

  @Test
  void aWarmUpHasNeitherPoolNorTimeout() {
    open(BackendSpec.healthy(null).withPool(1).withTimeoutNanos(1L), false);
    call("a", TAKE, 0);
    call("b", BORROW, 5);
    runUntil(100);
    assertThat(answers).containsExactly("a ok 0", "b ok 5");
  }

  private void open(BackendSpec spec, boolean measured) {
    backend = new SimulatedBackend(0, spec, 1);
    backend.begin(0, measured, 0);
  }

  private void call(String name, Step.PoolUse use, long nanos) {
    backend.arrive(
        new SimulatedBackend.Call(
            0,
            1,
            nanos,
            use,
            line -> answers.add(name + " " + line.replace("270369", "ok") + " " + now)),
        now);
  }

  private void runUntil(long end) {
    while (backend.dueAt() <= end) {
      now = backend.dueAt();
      backend.finishFirst(now);
    }
    now = end;
  }
}

package cbench.models.queue;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Reply;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

final class JobLedgerTest {
  private final AtomicLong nanos = new AtomicLong();
  private final JobLedger ledger = new JobLedger(nanos::get);

  @Test
  void timesEachJobFromItsEnqueueingAndSumsStatesUnsigned() {
    List<Consumer<Reply>> jobs = List.of(ledger.open(), ledger.open(), ledger.open());
    for (Consumer<Reply> job : jobs) {
      nanos.addAndGet(100_000);
      job.accept(Reply.ok(-1));
    }
    assertThat(ledger.report(false))
        .isEqualTo("done=3 pending=0 sum=12884901885 backlog=3 p50_us=200 p99_us=300");
  }

  @Test
  void aFailedJobIsDoneButNeitherSummedNorTimed() {
    ledger.open().accept(Reply.badGateway("no"));
    Consumer<Reply> job = ledger.open();
    nanos.addAndGet(100_000);
    job.accept(Reply.ok(7));
    assertThat(ledger.report(false))
        .isEqualTo("done=2 pending=0 sum=7 backlog=1 p50_us=100 p99_us=100");
  }

  @Test
  void aPendingJobOutlastsAReset() {
    Consumer<Reply> job = ledger.open();
    ledger.open().accept(Reply.ok(5));
    assertThat(ledger.report(true)).startsWith("done=1 pending=1 sum=5 backlog=2 ");
    job.accept(Reply.ok(7));
    assertThat(ledger.report(false)).startsWith("done=1 pending=0 sum=7 backlog=1 ");
  }
}

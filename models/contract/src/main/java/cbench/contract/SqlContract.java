package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Request;
import cbench.api.Resource;
import cbench.api.Step;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

/** Checks that queries really run, on no more connections than the pool has. */
interface SqlContract extends ContractPart {

  @Test
  default void runsEachQueryOnce() throws Exception {
    Request request = supported(7, "q0,c5,q0");
    long before = Database.shared().runs();
    assertAnswers(request);
    assertThat(Database.shared().runs() - before).isEqualTo(2);
  }

  @Test
  default void aQueryThatFailsOnItsLastRowFailsItsRequest() throws Exception {
    Request next = supported(1, "q0");
    long before = Database.shared().runs();
    assertFailsAlone(Oracle.request(1, "q1,q0"), next);
    assertThat(Database.shared().runs() - before).isEqualTo(FAILURES);
    assertLoggedOnce("division by zero");
  }

  @Test
  default void aTransactionCommitsAllOfItsQueriesOrNone() throws Exception {
    Request committing = supported(1, "T(q3,w1,q3)");
    Database database = Database.shared();
    long rows = database.number("select count(*) from kept");
    long transactions = database.number("select count(distinct id) from kept");
    assertFailsAlone(Oracle.request(1, "T(q3,wERR)"), committing);
    assertThat(database.number("select count(*) from kept") - rows).isEqualTo(2 * FAILURES);
    assertThat(database.number("select count(distinct id) from kept") - transactions)
        .isEqualTo(FAILURES);
  }

  @Test
  default void queriesBeyondThePoolWaitForAConnection() throws Exception {
    Request request = supported(1, "q2");
    Database database = Database.shared();
    int atOnce =
        server().config.holding(Step.Kind.SQL).stream()
            .mapToInt(Resource::count)
            .reduce(Database.POOL, Math::min);
    var clients = new ArrayList<Client>();
    try (var _ = database.hold()) {
      while (clients.size() < 2 * Database.POOL) {
        clients.add(server().send(request));
      }
      TestSupport.await(() -> database.held() >= atOnce);
      Thread.sleep(100);
      assertThat(database.held()).isLessThanOrEqualTo(Database.POOL);
    }
    for (Client client : clients) {
      assertThat(client.read()).isEqualTo(Oracle.answer(request));
    }
  }
}

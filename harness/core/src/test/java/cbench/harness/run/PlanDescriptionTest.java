package cbench.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.plan.Plans;
import cbench.results.ContenderInfo;
import org.junit.jupiter.api.Test;

final class PlanDescriptionTest {
  @Test
  void aContenderThatVariesIsNotDescribedByItsFirstVariant() {
    String scenario =
        """
        vary: {kind: [reactor, fork-join], gc: [ZGC, G1GC]}
        contenders: {name: mine, model: "${kind}", jvm: ["-XX:+Use${gc}"]}
        requests: {steps: []}
        load: {rate: 1}
        """;
    ContenderInfo mine = PlanDescription.of(Plans.of(scenario), "", "").contenders().getFirst();
    assertThat(mine.model()).isEqualTo("reactor or fork-join");
    assertThat(mine.jvmFlags())
        .contains("-Xmx1g", "-XX:+UseZGC (in some variants)", "-XX:+UseG1GC (in some variants)");
  }
}

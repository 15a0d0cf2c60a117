package cbench.reports.compare;

import static cbench.reports.compare.Replication.Status.CHANGED;
import static cbench.reports.compare.Replication.Status.HELD;
import static cbench.reports.compare.Replication.Status.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.results.Load;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static MadeUpRun run(int cores, Load load, double a, double b, int rounds) {
    var run = new MadeUpRun();
    for (int round = 1; round <= rounds; round++) {
      for (String name : List.of("a", "b")) {
        var draft = new Draft(name, round, load).ok(2000, 4);
        draft.serverCores = cores;
        draft.throughput = cores * ((name.equals("a") ? a : b) + round - 2);
        draft.limit = Draft.limit(500.0 * cores, "CPU", 500.0 * cores);
        run.add(draft);
      }
    }
    return run.claim(
        "a serves more",
        "throughput_rps",
        MadeUpRun.of("a", load),
        MadeUpRun.of("b", load),
        1.5,
        null);
  }

  private static MadeUpRun run(double a, double b) {
    return run(1, MadeUpRun.USERS, a, b, 3);
  }

  private static Comparison against(MadeUpRun second) {
    return Comparison.of(run(480, 240).build(), second.build());
  }

  private static String flat(Comparison comparison) {
    String text = comparison.text("one", "two");
    assertThat(text.lines()).allMatch(line -> line.length() <= 100);
    return text.replaceAll("\\s+", " ");
  }

  @Test
  void theSameResultsTieAndEveryFindingHolds() {
    Comparison comparison = against(run(480, 240).with(run -> run.roundsPerMs *= 1.01));
    assertThat(comparison.replications())
        .extracting(Replication::status)
        .containsExactly(HELD, HELD);
    assertThat(flat(comparison))
        .contains(
            "environment Nothing.",
            "scenario Nothing.",
            "req/s a 480 ±2.5 480 ±2.5 1.000× (0.995–1.005) tie");
  }

  @Test
  void aReversalChangesTheFindingsAndWhatDifferedIsNamed() {
    Comparison comparison =
        against(
            run(240, 480)
                .with(
                    run -> {
                      run.jdk = "26+35";
                      run.scenario.put("load", Map.of("users", List.of(64)));
                    }));
    assertThat(comparison.replications())
        .extracting(Replication::status)
        .containsExactly(CHANGED, CHANGED);
    assertThat(flat(comparison))
        .contains(
            "JDK 25.0.1+8 26+35",
            "load.users.0 (not set) 64",
            "a 480 ±2.5 240 ±2.5 0.500×",
            "now is refuted",
            "b went from lower to higher");
  }

  @Test
  void ofTheFlagsOnlyThoseThatDifferedAreShown() {
    MadeUpRun second = run(480, 240);
    second.flags =
        name ->
            name.equals("a")
                ? List.of("-Xmx1g", "-XX:+UseG1GC")
                : List.of("-Xmx1g", "-XX:+UseG1GC", "-Xss1m");
    assertThat(flat(against(second)))
        .contains("Flags of every JVM -Xmx512m -Xmx1g", "Further JVM flags of b (not set) -Xss1m")
        .doesNotContain("UseG1GC");
  }

  @Test
  void aClaimWithALooserBoundIsAnotherClaim() {
    MadeUpRun second =
        run(480, 240)
            .with(run -> run.claims.clear())
            .claim(
                "a serves more",
                "throughput_rps",
                MadeUpRun.of("a", MadeUpRun.USERS),
                MadeUpRun.of("b", MadeUpRun.USERS),
                0.1,
                null);
    assertThat(against(second).replications().getFirst().status()).isEqualTo(UNDECIDED);
  }

  @Test
  void oneRoundNeitherConfirmsNorContradicts() {
    assertThat(against(run(1, MadeUpRun.USERS, 240, 480, 1)).replications())
        .extracting(Replication::status)
        .containsExactly(UNDECIDED, UNDECIDED);
  }

  @Test
  void withMoreCoresSharesOfTheLimitAreComparedAtTheSameUsersPerCore() {
    Comparison comparison = against(run(4, MadeUpRun.users(256), 480, 240, 3));
    assertThat(flat(comparison))
        .contains(
            "With 64 users, and in the second run with 256 users",
            "% of limit a 96.0 ±0.5 96.0 ±0.5")
        .doesNotContain("1,920");
    assertThat(comparison.replications()).extracting(Replication::status).containsOnly(HELD);
  }

  @Test
  void aFasterMachineIsComparedBySharesToo() {
    assertThat(flat(against(run(480, 240).with(run -> run.roundsPerMs *= 2))))
        .contains("% of limit", "1,126,000 rounds");
  }

  @Test
  void runsWithNothingInCommonSaySo() {
    Comparison comparison = against(run(1, MadeUpRun.percent(20), 100, 100, 3));
    assertThat(comparison.comparable()).isFalse();
    assertThat(flat(comparison))
        .contains("no contender and load point in common", "nothing to set beside a with 64 users");
  }
}

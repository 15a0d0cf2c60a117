package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SCENARIOS;
import static cbench.scenarios.read.Samples.SHOP;
import static cbench.scenarios.read.Samples.names;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.shopWith;
import static cbench.scenarios.read.Samples.throughJson;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Step.Kind;
import cbench.results.Load;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.Dependencies;
import cbench.scenarios.Distribution;
import cbench.scenarios.Distribution.Shape;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Overrides;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.StepSpec;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  @Test
  void everyKeyReachesItsField() {
    Scenario shop =
        read(
            shopWith(
                "duration: 3s",
                "duration: 3s\n  timeout: 4s\n  warmup: 5s\n  think: 6ms\n  connections: 70"
                    + "\n  idle-connections: 800\n  arrivals: constant",
                "[64]",
                "[64, 9/core]"));
    assertThat(List.of(shop.name(), shop.description(), shop.seed(), shop.rounds()))
        .isEqualTo(List.of("shop", "Do exports slow the pages?", 7L, 4));
    Variant slow = shop.variants().get(1);
    assertThat(slow.variables()).isEqualTo(Map.of("db", "20ms"));
    assertThat(List.of(slow.serverCores(), slow.dependencies().backends().getFirst().connections()))
        .containsExactly(2, 30);
    Map<String, String> threads = Map.of("threads", "64");
    assertThat(slow.contenders())
        .endsWith(
            new Contender.OfModel(
                "pool[threads=64]", "pool", "thread-pool", threads, threads, List.of(), null),
            new Contender.OfModel(
                "zgc",
                "zgc",
                "thread-pool",
                Map.of(),
                Map.of(),
                List.of("-XX:+UseZGC"),
                "/opt/jdk"));
    assertThat(slow.requests().getFirst())
        .isEqualTo(new RequestKind("page", 90, List.of(leaf(Kind.CPU, 5e5), leaf(Kind.WAIT, 2e7))));
    assertThat(slow.load())
        .isEqualTo(
            new LoadPlan(
                List.of(
                    new Load.Rate(0),
                    new Load.Rate(100),
                    new Load.Rate(0.8 * (1e9 / new Workload(slow.requests()).cpuNanos()), 80.0),
                    new Load.Users(64),
                    new Load.Users(9, true)),
                LoadPlan.Arrivals.CONSTANT,
                Duration.ofSeconds(3),
                Duration.ofSeconds(4),
                Distribution.fixed(6e6),
                70,
                800,
                Duration.ofSeconds(5),
                null));
    assertThat(slow.load().points())
        .extracting(p -> p.onCores(3).fields().users())
        .containsExactly(null, null, null, 64, 27);
  }

  @Test
  void threeKeysAreEnough() {
    Scenario least = read("{contenders: reactor, requests: {steps: []}, load: {rate: 5}}");
    assertThat(List.of(least.name(), least.seed(), least.rounds())).isEqualTo(List.of("s", 1L, 3));
    assertThat(least.variants())
        .containsExactly(
            new Variant(
                Map.of(),
                null,
                1,
                new Dependencies(
                    List.of(BackendSpec.healthy(null)),
                    null,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of()),
                List.of(
                    new Contender.OfModel(
                        "reactor", "reactor", "reactor", Map.of(), Map.of(), List.of(), null)),
                List.of(new RequestKind("request", 1, List.of())),
                new LoadPlan(
                    List.of(new Load.Rate(5)),
                    LoadPlan.Arrivals.POISSON,
                    Duration.ofSeconds(5),
                    Duration.ofSeconds(10),
                    Distribution.ZERO,
                    null,
                    0,
                    null,
                    null)));
  }

  @Test
  void stepsFormATree() {
    String steps =
        """
        [locked: {parallel: [block: {uniform: [1ms, 3ms]}, [pin: 1us, file: 1KiB]]},
              [leak: {lognormal: {p50: 1kB, p99: 9kB}}], wait: {exponential: 2s}]""";
    var block = new StepSpec(Kind.BLOCK, new Distribution(Shape.UNIFORM, 1e6, 3e6), List.of());
    var sequence = group(Kind.SEQUENCE, leaf(Kind.PIN, 1e3), leaf(Kind.FILE, 1024));
    Scenario scenario = read(shopWith("[alloc: 64kB, wait: {exponential: 200ms}]", steps));
    assertThat(scenario.variants().getFirst().requests().getLast().steps())
        .containsExactly(
            group(Kind.LOCKED, group(Kind.PARALLEL, block, sequence)),
            new StepSpec(Kind.LEAK, new Distribution(Shape.LOGNORMAL, 1e3, 9e3), List.of()),
            new StepSpec(Kind.WAIT, new Distribution(Shape.EXPONENTIAL, 2e9, 0), List.of()));
  }

  @Test
  void sweepsAndVariablesMultiply() {
    Scenario scenario =
        read(
            shopWith(
                "[2ms, 20ms]", "[2ms, 1000 MS], n: [1, 2]",
                "threads: [8, 64]", "queue: [5, Unbounded], threads: [8, '${n}/core']",
                "db: 2ms", "db: 1s, n: 2"));
    assertThat(scenario.variants())
        .extracting(variant -> variant.variables().toString())
        .containsExactly("{db=2ms, n=1}", "{db=2ms, n=2}", "{db=1000ms, n=1}", "{db=1000ms, n=2}");
    assertThat(names(scenario))
        .containsSubsequence(
            "pool[threads=8,queue=5]", "pool[threads=8,queue=unbounded]",
            "pool[threads=1/core,queue=5]", "pool[threads=1/core,queue=unbounded]");
  }

  @Test
  void aVariableCanChooseTheKindOfStep() {
    Scenario scenario =
        read(
            shopWith(
                "20ms]",
                "20ms], how: [block, pin]",
                "alloc: 64kB",
                "'${how}': 1ms",
                "db: 2ms",
                "db: 2ms, how: pin"));
    assertThat(scenario.variants())
        .extracting(variant -> variant.requests().getLast().steps().getFirst().kind())
        .containsExactly(Kind.BLOCK, Kind.PIN, Kind.BLOCK, Kind.PIN);
  }

  static Stream<String> otherSpellings() {
    return Stream.of(
        "\ufeff" + SHOP,
        "---\n" + SHOP + "...\n",
        shopWith("\n", "\r\n"),
        shopWith("name: shop", "name: !!str shop", "seed: 7", "seed: !!int 7"),
        shopWith("2ms", "2 ms"),
        shopWith("2ms", "2\u00a0ms"),
        shopWith("2ms", "2MS"),
        shopWith("500us", "500µs"),
        shopWith("500us", "0.5ms"),
        shopWith("thread-pool", "Thread-Pool", "reactor", "REACTOR"),
        shopWith("[64]", "64", "[-XX:+UseZGC]", "-XX:+UseZGC"),
        shopWith("100", "100/s", "80%", "80 %", "rounds: 4", "rounds: '4'"),
        shopWith("weight: 90", "weight: 90%", "at-most: 50", "at-most: 0.05s"),
        shopWith("[2ms,", "[&quick 2ms,", "db: 2ms", "db: *quick"),
        shopWith(
            "{name: pool, model: thread-pool,",
            "{name: pool, <<: &base {model: thread-pool, name: x},",
            "zgc, model: thread-pool",
            "zgc, <<: *base"),
        "#" + "😀".repeat(3000) + "\n# " + "😀".repeat(3000) + "\n" + SHOP);
  }

  @ParameterizedTest
  @MethodSource("otherSpellings")
  void anotherSpellingMeansTheSame(String yaml) {
    assertThat(read(yaml))
        .usingRecursiveComparison()
        .ignoringFields("source")
        .isEqualTo(read(SHOP));
  }

  @Test
  void utf16MeansTheSame() {
    assertThat(read(SHOP.getBytes(UTF_16), Overrides.NONE)).isEqualTo(read(SHOP));
  }

  @ParameterizedTest
  @ValueSource(strings = {"<script>", "a|b", "=1+1", "../x", "007", "$1\\"})
  void namesStayAsWritten(String name) {
    Scenario scenario =
        read(shopWith("name: shop", "name: '" + name + "'", "name: zgc", "name: '" + name + "'"));
    Scenario stored = SCENARIOS.fromSource(throughJson(scenario), Overrides.NONE);
    assertThat(stored).isEqualTo(scenario);
    assertThat(List.of(stored.name(), names(stored).getLast())).containsOnly(name);
  }

  @Test
  void aVariableKeepsTheMOfAMillion() {
    Scenario scenario =
        read(shopWith("20ms]", "20ms], heap: 512M", "-XX:+UseZGC", "'-Xmx${heap}'"));
    assertThat(scenario.variants().getFirst().contenders().getLast().jvm())
        .containsExactly("-Xmx512M");
  }

  @Test
  void miniatureFalseChangesNothingButTheSource() {
    assertThat(read(SHOP + "miniature: false").withSource(Map.of()))
        .isEqualTo(read(SHOP).withSource(Map.of()));
  }

  @Test
  void aQuickRunKeepsItsClaimsAndReadsBack() {
    Scenario full =
        read(shopWith("[2ms, 20ms]", "[2ms, 20ms], t: 3s", "duration: 3s", "duration: ${t}"));
    Scenario small = SCENARIOS.quick(full, 1, Duration.ofMillis(100));
    assertThat(small.rounds()).isEqualTo(1);
    assertThat(small.variants())
        .extracting(v -> v.load().duration().toMillis())
        .containsExactly(100L, 100L);
    assertThat(small.claims()).isEqualTo(full.claims());
    assertThat(SCENARIOS.fromSource(throughJson(small), Overrides.NONE)).isEqualTo(small);
  }

  private static StepSpec leaf(Kind kind, double amount) {
    return new StepSpec(kind, Distribution.fixed(amount), List.of());
  }

  private static StepSpec group(Kind kind, StepSpec... steps) {
    return new StepSpec(kind, Distribution.ZERO, List.of(steps));
  }
}

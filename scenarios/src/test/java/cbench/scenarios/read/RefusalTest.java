package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.SCENARIOS;
import static cbench.scenarios.read.Samples.SHOP;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static cbench.scenarios.read.Samples.shopWith;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cpu: 500us   | wait: 2        | 15 | wait: '2' is not a duration; it needs a unit
          cpu: 500us   | cpu: 0,5ms     | 15 | '0,5ms' is ambiguous
          [2ms, 20ms]  | [0,5ms]        |  7 | '0,5ms' is ambiguous
          duration: 3s | duration: 0,5s | 22 | write decimals with a point
          duration: 3s | duration: 0s   | 22 | '0s' is out of range; give 1ms to
          duration: 3s | duration:      | 22 | '' is not a duration
          duration: 3s | duraton: 3s    | 22 | unknown key 'duraton' (did you mean 'duration'?)
          duration: 3s | rate: 5        | 22 | repeated; it is also at s.yaml:20
          duration: 3s | arrivals: even | 22 | valid: poisson, constant
          users: [64]  | think: 1s      | 21 | only users think
          [64]         | [1,000]        | 21 | '000' is not a number
          [64]         | [1.5]          | 21 | '1.5' is not a whole number
          [64]         | [0]            | 21 | give 1 to 100000
          [0, 100,     | [100.0, 100,   | 20 | '100' is listed twice
          [0, 100,     | [-1, 100,      | 20 | '-1' is out of range
          [0, 100,     | [.nan, 100,    | 20 | '.nan' is not a number
          cpu: 500us   | wait: 500us    | 20 | '80%' is a share of the CPU limit
          cpu: 500us   | wait: 5ns      | 15 | at least 1us
          cpu: 500us   | cpu: 2h        | 15 | '2h' is out of range
          cpu: 500us   | cpu:1ms        | 15 | each step is one pair
          cpu: 500us   | {cpu: 1ms, pin: 1ms}          | 15 | each step is one pair
          cpu: 500us   | sleep: 1ms                    | 15 | valid: cpu, wait, block
          cpu: 500us   | parallel: []                  | 15 | the list of steps is empty
          cpu: 500us   | cpu: {uniform: [2ms, 1ms]}    | 15 | '2ms' is above '1ms'
          cpu: 500us   | cpu: {uniform: 1ms}           | 15 | expected two values
          cpu: 500us   | cpu: {lognormal: {p50: 1ms}}  | 15 | 'p99' is missing
          cpu: 500us   | cpu: {lognormal: {p50: 2ms, p99: 1ms}} | 15 | '1ms' is out of range
          cpu: 500us   | locked: {parallel: [[locked: {cpu: 1ms}]]} | 15 | already holds it
          64kB         | 2GB            | 18 | at most 1GiB
          "${db}"      | ${db}          | 15 | a variable needs quotes
          "${db}"      | "${bd}"        | 15 | variable 'bd'; valid: db
          "${db}"      | 1ms            |  7 | nothing that runs uses ${db}
          20ms]        | 20]            | 15 | wait (from '${db}'): '20' is not a duration
          20ms]        | 2000us]        |  7 | '2000us' is listed twice
          {db: [       | {rate: 1, db: [ | 7 | selects a load point
          - reactor    | - raector      |  9 | (did you mean 'reactor'?); valid: thread-pool, reactor
          - reactor    | - reactor: {}  |  9 | but no 'model'
          threads: [8  | thread: [8     | 10 | valid: name, model, jvm, java, threads, queue
          threads: [8  | threads: [0    | 10 | '0' is not valid for threads
          name: zgc    | name: Reactor  | 11 | two are called 'Reactor'
          name: zgc    | name: "a\\e"   | 11 | U+001B is not allowed
          -XX:+UseZGC  | -Xss1m -Xmx1g  | 11 | not one JVM flag
          name: export | name: page     | 16 | two requests are called 'page'
          weight: 10   | weight: 0      | 17 | would never be drawn
          weight: 10   | weight: 5%     | 17 | do not add up to 100
          {cores: 2}   | 2              |  5 | server: expected 'key: value' pairs, found '2'
          {cores: 2}   | &a [*a]        |  5 | unknown anchor 'a'
          {cores: 2}   | {cores: 2      |  6 | starts on line 5
          seed: 7      | seed: 1e30     |  3 | at most 64 bits
          seed: 7      | duration: 1s   |  3 | duration: this belongs under 'load'
          seed: 7      | db: 1ms        |  3 | in --set is vary.db
          [8, 64]      | [8 64]         | 10 | '8 64' is not one value
          [8, 64]      | 8, 64          | 10 | '64' is not 'key: value'. Between braces a comma
          [64]         | [2k]           | 21 | '2k' is not a number; write 1000
          cpu: 500us   | cpu: [1ms, 2ms]       | 15 | to run with each value use 'vary'
          cpu: 500us   | cpu: !exponential 1ms | 15 | '!exponential' is a YAML tag
          Do exports   | Q: do exports  |  2 | text that holds ': ' needs quotes
          weight: 10   | - weight: 10   | 17 | need the same indent
          [alloc: 64kB, wait: {exponential: 200ms}] | `` | 18 | steps: nothing follows
          """)
  void namesTheLineAndTheCause(String good, String bad, int line, String cause) {
    refusal(shopWith(good, bad)).startsWith("s.yaml:" + line + ": ").contains(cause);
  }

  @Test
  void thinkingNeedsMoreThanAnEmptyListOfUsers() {
    refusal(shopWith("[64]", "[]\n  think: 1s")).contains("only users think");
  }

  @Test
  void readsToTheLastLine() {
    refusal(SHOP + "budget: 1").startsWith("s.yaml:30: unknown key 'budget'");
    refusal(SHOP + "---\n" + SHOP).startsWith("s.yaml:31: a second YAML document");
  }

  @Test
  void explainsWhatIsNotYaml() {
    refusal(shopWith("  users", "\tusers"))
        .startsWith("s.yaml:21: ")
        .contains("indented with a tab");
    refusal(shopWith("64kB", "64\0kB")).startsWith("s.yaml:18: the character U+0000");
    refusal(() -> read(shopWith("500us", "500µs").getBytes(ISO_8859_1), Overrides.NONE))
        .startsWith("s.yaml:15: this is not UTF-8");
    refusal(shopWith("seed: ", "seed:\u00a0")).matches("s.yaml:[34]: .*non-breaking space.*");
    refusal(shopWith("name: shop", "name:\u00a0shop")).endsWith("line 1 has a non-breaking space");
    refusal("").isEqualTo("s.yaml:1: the key 'contenders' is missing");
  }

  @Test
  void givesTheModelsReasonForAStepItCannotRun() {
    String yaml =
        shopWith(
            "alloc: 64kB",
            "parallel: [locked: [cpu: 1ms]]",
            "- reactor",
            "- reactor\n  - fork-pool");
    refusal(yaml)
        .startsWith("s.yaml:10: ")
        .endsWith(
            "fork-pool cannot run the 'locked' step of request 'export': workers share nothing");
    assertThat(Samples.names(read(yaml.getBytes(UTF_8), new Overrides(List.of(), List.of("zgc")))))
        .containsExactly("zgc");
  }

  @Test
  void namesAMissingFile(@TempDir Path folder) {
    refusal(() -> SCENARIOS.load("basline", Overrides.NONE))
        .contains("no such file", "did you mean 'baseline'");
    refusal(() -> SCENARIOS.load(folder.toString(), Overrides.NONE)).contains("a folder");
  }

  @Property(seed = "1", tries = 500)
  void aDamagedFileIsRefusedWithItsLineOrStillReadsBack(
      @ForAll @IntRange(max = 9999) int position,
      @ForAll @IntRange(max = 12) int length,
      @ForAll @IntRange(max = 99) int choice) {
    String marks = "[]{}:,-&*!|>'\"%#?$ \n\t0.x\\";
    int start = position % (SHOP.length() - length);
    String yaml =
        SHOP.substring(0, start)
            + marks.charAt(choice % marks.length())
            + SHOP.substring(start + length);
    Scenario scenario;
    try {
      scenario = read(yaml);
    } catch (ScenarioException e) {
      assertThat(e.getMessage()).matches("(?s)s\\.yaml:\\d+: .+");
      return;
    }
    assertThat(SCENARIOS.fromSource(Samples.throughJson(scenario), Overrides.NONE))
        .isEqualTo(scenario);
  }
}

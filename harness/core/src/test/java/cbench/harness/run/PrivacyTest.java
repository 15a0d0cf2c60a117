package cbench.harness.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.ThisMachine;
import cbench.harness.os.TempFolder;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Plans;
import cbench.harness.schedule.Rounds;
import cbench.harness.trial.Trial;
import cbench.reports.output.Report;
import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Bundled;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.read.ScenarioLoader;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class PrivacyTest {
  private static final ModelRegistry MODELS = ModelRegistry.installed();

  /** SECRET stands for any text, WORD for one of letters, and USERS for a harmless number. */
  private static final List<String> SCENARIOS =
      List.of(
          """
          vary: {v: ['SECRET1', 'SECRET2']}
          contenders:
            - name: app
              build: make WORD
              before: [sh, -c, 'PGPASS=SECRET psql -u admin:SECRET']
              command: [/home/WORD/server, -password, 'SECRET', '${v}']
              env: {JWT: 'SECRET', FROM: '${env:HOOK}'}
              ready: '/up?SECRET'
              jvm: ['-Da=SECRET', '-javaagent:SECRET', '-Db=${env:HOOK}']
              java: /home/WORD/jdk
            - url: https://WORD.test/WORD
          requests:
            - {name: hook, http: '/hooks/${env:HOOK}/send?sig=SECRET'}
            - {name: soap, http: {path: '/soap;id=SECRET', body: '<a>SECRET</a>', headers: {X-Size: USERS, X-Key: 'SECRET'}}}
          load: {users: USERS}
          """,
          """
          backend: {postgres: 'postgresql://WORD:WORD@WORD.test/WORD'}
          contenders: [{name: app, model: queue-workers, redis: 'WORD.test:6379', jvm: '-Da=SECRET'}]
          requests: {steps: [parallel: [[sql: 'select $$SECRET$$'], cpu: 1ms]]}
          load: {users: USERS}
          expect: {claim: It works, at: {redis: 'WORD.test:6379'}, metric: throughput_rps, at-least: 1}
          """,
          """
          backend: {setup: 'create table WORD (n int)'}
          contenders: {name: app, model: reactor}
          requests: {steps: [sql: select WORD]}
          load: {users: USERS}
          """);

  @Property(tries = 24, seed = "1")
  void noMarkedValueLeavesTheLogsAndHarmlessOnesStayAsTheyAre(
      @ForAll @IntRange(max = 2) int shape,
      @ForAll @AlphaChars @StringLength(min = 6, max = 12) String letters,
      @ForAll
          @Chars({'|', '<', '&', '"', ' ', '=', '/', '%', 'é', '\\', '@'})
          @StringLength(max = 4)
          String odd,
      @ForAll @IntRange(min = 1000, max = 2000) int users)
      throws IOException {
    String word = "zq" + letters;
    String secret = word + odd + word;
    Path root = Files.createTempDirectory("privacy");
    try {
      Path file =
          Files.writeString(
              root.resolve("s.yaml"),
              SCENARIOS
                  .get(shape)
                  .replace("USERS", "" + users)
                  .replace("WORD", word)
                  .replace("SECRET", secret));
      List<String> sets =
          List.of(
              "contenders.app.jvm=['-Dearlier=" + secret + "']",
              "contenders.app.jvm=[-Xss512k, '-Dc=" + secret + "', '-Dd=${env:HOOK}']",
              "load.users=" + users);
      Scenario scenario =
          new ScenarioLoader(MODELS.descriptions(), Map.of("HOOK", secret))
              .load(file.toString(), new Overrides(sets, List.of()));
      var folder = new RunFolder(root.resolve("out"));
      var notes = new ArrayList<String>();
      Results results =
          failEveryTrial(
              Plan.of(scenario, MODELS, Plans.TWO_CORES),
              folder,
              sets.stream()
                  .map(new ScenarioSource(scenario)::storedAssignment)
                  .collect(joining(" ")),
              secret,
              notes);
      new Report(results).write(folder.path());

      var shared = new ArrayList<>(notes);
      try (Stream<Path> files = Files.walk(folder.path())) {
        for (Path each : files.filter(Files::isRegularFile).toList()) {
          if (!each.startsWith(folder.logs())) {
            shared.add(each + Files.readString(each, ISO_8859_1));
          }
        }
      }
      // Percent-encoding and the escapes of JSON and XML all leave the letters as they are.
      assertThat(shared)
          .hasSizeGreaterThan(5)
          .allSatisfy(text -> assertThat(text).doesNotContainIgnoringCase(word, base64(secret)));
      assertThat(folder.logs().resolve("01-app" + (shape == 0 ? "-v-1" : "") + ".log"))
          .content(UTF_8)
          .contains(secret);
      assertThat(results.design().command()).endsWith("load.users=" + users);
      assertThat(results.scenario()).containsEntry("load", Map.of("users", users));
      assertThat(results.design().contenders().getFirst().jvmFlags())
          .contains("-Xss512k", "-Dc=(not stored)");
    } finally {
      TempFolder.remove(root);
    }
  }

  /** Each server repeats its secret in its output. */
  private static Results failEveryTrial(
      Plan plan, RunFolder folder, String command, String secret, List<String> notes)
      throws IOException {
    Results blank =
        ResultsWriter.blank(
            new Rounds(plan), Driver.CBENCH.label(), command, formatOne().environment());
    var writer = new ResultsWriter(new Rounds(plan), folder, blank, () -> 0);
    List<String> log = List.of(secret, URLEncoder.encode(secret, UTF_8), base64(secret));
    for (PlannedContender planned : plan.contenders()) {
      var failure =
          new Failure(
              planned.contender().name(),
              planned.variables(),
              1,
              "it ended under load",
              1,
              log,
              true);
      var result = new Trial.Result(List.of(), failure, String.join("\n", log), null);
      writer.add(
          List.of(new ResultsWriter.Finished(plan.contenders().indexOf(planned), 1, result)),
          notes::add);
    }
    return writer.complete();
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static Results formatOne() {
    return ResultsFile.read(
        ThisMachine.file("results-format/src/test/resources/cbench/results/store/format-1.json"));
  }

  @Test
  void aMeasurementLosesTheAddressInAnOptionAndNothingElse() {
    Measurement harmless = formatOne().measurements().getFirst();
    Measurement stored =
        Privacy.measurement(
            harmless.withOptions(Map.of("redis", "cache.test:6379", "workers", "4/core")));
    assertThat(stored.options()).isEqualTo(Map.of("redis", "(not stored)", "workers", "4/core"));
    assertThat(stored).usingRecursiveComparison().ignoringFields("options").isEqualTo(harmless);
  }

  @Test
  void theBundledScenariosNeedNothingMoreToBeReproduced() {
    for (Bundled bundled : ScenarioFiles.bundled()) {
      Scenario scenario = MODELS.scenarios().load(bundled.name(), Overrides.NONE);
      assertThat(new ScenarioSource(scenario).stored())
          .as(bundled.name())
          .isEqualTo(scenario.source());
    }
  }

  @Test
  void aSweepOverOtherHostsIsRefused() {
    assertThatThrownBy(
            () ->
                Plans.of(
                    "{contenders: {model: queue-workers, redis: ['a.test:6379', private]}, requests: {steps: []}, load: {rate: 1}}"))
        .isInstanceOf(ScenarioException.class)
        .hasMessageContaining(":1: redis: swept values label the report");
  }

  @Test
  void aSequenceIsShownAsItIsWritten() {
    Plan plan =
        Plans.of(
            "{contenders: reactor, requests: {steps: [parallel: [[cpu: 1ms, wait: 1ms], wait: 2ms]]}, load: {rate: 1}}");
    assertThat(WorkloadText.of(plan.scenario()))
        .containsValue("parallel [[1 ms CPU, 1 ms wait], 2 ms wait]");
  }
}

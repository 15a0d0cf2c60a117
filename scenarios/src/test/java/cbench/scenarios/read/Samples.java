package cbench.scenarios.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.api.Description;
import cbench.api.Option;
import cbench.api.Step;
import cbench.scenarios.Contender;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.assertj.core.api.AbstractStringAssert;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** A scenario that uses most keys, and ways to read it and its mutations. */
final class Samples {

  static final Map<String, String> ENVIRONMENT =
      Map.of(
          "TOKEN", "hunter2",
          "ODD", " ${db} $${x} ${env:TOKEN}: [a, #b] 'c' \\1 ",
          "RATE", "731",
          "HOST", "hunter2.localhost",
          "LINES", "hunter2\r\nX-Extra: 1");

  static final ScenarioLoader SCENARIOS =
      new ScenarioLoader(
          List.of(
              new Description(
                  "thread-pool",
                  "",
                  List.of(
                      new Option("threads", Option.Type.COUNT, List.of(), "200", ""),
                      new Option(
                          "queue", Option.Type.COUNT, List.of("unbounded"), "unbounded", "")),
                  Map.of()),
              new Description(
                  "reactor",
                  "",
                  List.of(new Option("slice", Option.Type.DURATION, List.of("off"), "off", "")),
                  Map.of()),
              new Description(
                  "fork-pool", "", List.of(), Map.of(Step.Kind.LOCKED, "workers share nothing"))),
          ENVIRONMENT);

  static final String SHOP =
      """
      name: shop
      description: Do exports slow the pages?
      seed: 7
      rounds: 4
      server: {cores: 2}
      backend: {connections: 30}
      vary: {db: [2ms, 20ms]}
      contenders:
        - reactor
        - {name: pool, model: thread-pool, threads: [8, 64]}
        - {name: zgc, model: thread-pool, jvm: [-XX:+UseZGC], java: /opt/jdk}
      requests:
        - name: page
          weight: 90
          steps: [cpu: 500us, wait: "${db}"]
        - name: export
          weight: 10
          steps: [alloc: 64kB, wait: {exponential: 200ms}]
      load:
        rate: [0, 100, 80%]
        users: [64]
        duration: 3s
      expect:
        - claim: Pages stay quick
          contender: reactor
          at: {rate: 100, db: 2ms}
          request: page
          metric: latency_ms.p90
          at-most: 50
      """;

  private Samples() {}

  /** {@link #SHOP} with each text replaced by the one that follows it. */
  static String shopWith(String... pairs) {
    return edited(SHOP, pairs);
  }

  static String edited(String yaml, String... pairs) {
    String text = yaml;
    for (int i = 0; i < pairs.length; i += 2) {
      assertThat(text).contains(pairs[i]);
      text = text.replace(pairs[i], pairs[i + 1]);
    }
    return text;
  }

  static Scenario read(String yaml) {
    return read(yaml.getBytes(UTF_8), Overrides.NONE);
  }

  /** Reads from a real file, which error messages call {@code s.yaml}. */
  static Scenario read(byte[] yaml, Overrides overrides) {
    try {
      Path file = Files.write(Files.createTempDirectory("scenario").resolve("s.yaml"), yaml);
      try {
        return SCENARIOS.load(file.toString(), overrides).withFolder(null);
      } catch (ScenarioException e) {
        throw new ScenarioException(e.getMessage().replace(file.toString(), "s.yaml"));
      } finally {
        Files.delete(file);
        Files.delete(file.getParent());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static AbstractStringAssert<?> refusal(String yaml) {
    return refusal(() -> read(yaml));
  }

  static AbstractStringAssert<?> refusal(Supplier<Scenario> reading) {
    return assertThatThrownBy(reading::get).isInstanceOf(ScenarioException.class).message();
  }

  static Map<String, Object> throughJson(Scenario scenario) {
    return JsonMapper.shared()
        .readValue(
            JsonMapper.shared().writeValueAsString(scenario.source()), new TypeReference<>() {});
  }

  static List<String> names(Scenario scenario) {
    return scenario.variants().getFirst().contenders().stream().map(Contender::name).toList();
  }
}

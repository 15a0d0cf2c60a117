package cbench.harness.work;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.scenarios.Overrides;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Workload;
import cbench.scenarios.read.ScenarioLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class RequestMixTest {
  @Test
  void aMaybeRunsInItsShareOfRequestsAndSamplesAreDrawnEvenly(@TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"),
            """
            contenders: [command: a]
            requests: {steps: [cpu: 1ms, maybe: {chance: 20%, steps: [cpu: {samples: [2ms, 2ms, 8ms]}, wait: 1ms]}]}
            load: {rate: 1}
            """);
    List<RequestKind> kinds =
        new ScenarioLoader(List.of())
            .load(file.toString(), Overrides.NONE)
            .variants()
            .getFirst()
            .requests();
    var sequence = new RequestSequence(new RequestMix(kinds, 1, 1, List.of()), 1);
    Map<String, Long> drawn =
        Stream.generate(() -> new String(sequence.next().encoded(), US_ASCII))
            .limit(15_000)
            .collect(groupingBy(steps -> steps, Collectors.counting()));
    assertThat(drawn).containsOnlyKeys("c1", "c1,c2,w1000", "c1,c8,w1000");
    assertThat(drawn.get("c1,c2,w1000")).isBetween(1850L, 2150L);
    assertThat(drawn.get("c1,c8,w1000")).isBetween(880L, 1120L);
    assertThat(new Workload(kinds).cpuNanos()).isCloseTo(1.8e6, within(1.0));
    assertThat(new Workload(kinds).floorNanos()).isCloseTo(2e6, within(1.0));
  }
}

package cbench.results.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void theManualGivesEveryMetricWithItsTieBand() throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of(System.getProperty("cbench.home"), "docs", "results.md"));
    for (Metric metric : Metric.values()) {
      TieBand band = metric.band();
      String size =
          band.relative()
              ? Math.round(band.size() * 100) + "%"
              : Unit.NUMBER.exact(band.size()) + " ";
      assertThat(lines)
          .as(metric.key())
          .anyMatch(line -> line.contains("`" + metric.key() + "`") && line.contains("| " + size));
    }
  }
}

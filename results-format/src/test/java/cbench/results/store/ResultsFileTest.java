package cbench.results.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.results.Limit;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsFileTest {
  @TempDir Path dir;

  private static final String COURSES = "format-1-capacity-phases.json";

  static String fixture() throws IOException {
    return fixture("format-1.json");
  }

  private static String fixture(String name) throws IOException {
    try (InputStream in = ResultsFileTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private Results read(String json) throws IOException {
    return ResultsFile.read(Files.writeString(dir.resolve("results.json"), json));
  }

  /** Later releases may add fields, but every line that a format stored must come back. */
  @ParameterizedTest
  @ValueSource(strings = {"format-1.json", COURSES, "format-2.json"})
  void everyFormatOpensWhole(String name) throws IOException {
    Function<String, List<String>> lines =
        json -> json.lines().map(line -> line.replaceAll(",$", "")).toList();
    assertThat(lines.apply(ResultsFile.json(read(fixture(name)))))
        .containsSubsequence(lines.apply(fixture(name)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "metric": "latency_ms.p99" | "metric": "threads"   | not a percentile
      "rps": 400.0               | "rps": -1             | capacity.rps is negative
      "missed_rps": 412.0        | "missed_rps": 12      | missed_rps is below
      "recovery_s": 1.5          | "recovery_s": -1      | negative time
      "to_s": 6.0                | "too_s": 6.0          | disturbances[0].to_s
      """)
  void damageToACapacityOrACourseIsNamed(String from, String to, String message)
      throws IOException {
    String damaged = fixture(COURSES).replace(from, to);
    assertThatThrownBy(() -> read(damaged))
        .isInstanceOf(BadResultsException.class)
        .hasMessageContaining(message);
  }

  @Test
  void formatOneGainsTheKindOfEachBottleneckAndItsPools() throws IOException {
    Measurement sample = read(fixture()).measurements().getFirst();
    Measurement old =
        sample
            .withOptions(Map.of("processes", "2", "offload", "8", "io", "blocking"))
            .withLimit(
                new Limit(
                    9,
                    "event loops",
                    null,
                    new Limit(20, "pay backend connections", null, null, null, null),
                    null,
                    null));

    Measurement migrated =
        read(ResultsFile.json(read(fixture()).withMeasurements(List.of(old))))
            .measurements()
            .getFirst();

    var shared = new Limit(20, "pay backend connections", null, null, Limit.Kind.SHARED, null);
    assertThat(migrated.limit())
        .isEqualTo(new Limit(9, "event loops", null, shared, Limit.Kind.MODEL, "processes"));
  }

  @Test
  void aFieldThatALaterReleaseAddedIsIgnored() throws IOException {
    String added = fixture().replace("\"memory_mb\":", "\"new\": {\"a\": [1]}, \"memory_mb\":");
    assertThat(Metric.MEMORY.read(read(added).measurements().getFirst(), null))
        .isEqualTo(Metric.MEMORY.read(read(fixture()).measurements().getFirst(), null))
        .isNotNull();
  }

  @Test
  void aStatusThatNoResponseHadIsNamed() throws IOException {
    String damaged = fixture("format-2.json").replaceFirst("\"200\": \\d+", "\"200\": 0");
    assertThatThrownBy(() -> read(damaged)).hasMessageContaining("responses.statuses");
  }

  @Test
  void writtenResultsReadBackEqualAndLeaveNoOtherFile() throws IOException {
    Results results = read(fixture());
    Path folder = dir.resolve("new folder");
    ResultsFile.write(folder, results);
    assertThat(ResultsFile.read(folder)).isEqualTo(results);
    assertThat(folder.toFile().list()).containsExactly("results.json");
  }

  @Test
  void aFullDiskLeavesTheEarlierResults() throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    Results earlier = read(fixture());
    Files.createSymbolicLink(dir.resolve("results.json.partial"), Path.of("/dev/full"));
    assertThatThrownBy(() -> ResultsFile.write(dir, earlier.withComplete(true)))
        .isInstanceOf(UncheckedIOException.class)
        .cause()
        .hasMessage("cannot write " + dir.resolve("results.json") + ": No space left on device");
    assertThat(ResultsFile.read(dir)).isEqualTo(earlier);
    assertThat(dir.toFile().list()).containsExactly("results.json");
  }

  @Test
  void aFullDiskNamesTheLogThatCouldNotBeWritten() throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    Path log = Files.createSymbolicLink(dir.resolve("build.log"), Path.of("/dev/full"));
    assertThatThrownBy(() -> OutputFile.append(log, "text"))
        .hasMessage("cannot write " + log + ": No space left on device");
  }

  @Test
  void whatIsNotANumberIsStoredAsNull() throws IOException {
    Measurement m =
        read(fixture())
            .measurements()
            .getFirst()
            .withThroughputRps(Double.NaN)
            .withFigures(Map.of("memory_mb", Double.POSITIVE_INFINITY))
            .withLatencyMs(null);
    assertThat(ResultsFile.json(m))
        .contains("\"throughput_rps\": null", "\"memory_mb\": null", "\"latency_ms\": null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "format": 1        | "format": 3                 | has format 3
      "format": 1        | "formal": 1                 | no format number
      "format": 1        | "format": 1, "format": 1    | Duplicate
      "complete": false  | "complete": maybe           | at line 3
      "design"           | "desing"                    | design is missing
      "round": 1         | "round": "one"              | measurements[0].round
      "round": 1         | "rond": 1                   | measurements[0].round
      "round": 2         | "round": 1                  | repeats a valid measurement
      "harness": [{]     | "harnes": {                 | measurements[0].harness is missing
      "memory_mb": 71.5  | "memory_mb": 1e999          | damaged
      "failed": 3        | "failed": 4                 | do not add up
      "histogram": "HIST | "histogram": "HUST          | histogram cannot be decoded
      "harness-bound"    | "bound"                     | cautions[0].kind
      """)
  void damageIsNamed(String from, String to, String message) throws IOException {
    String damaged = fixture().replaceFirst(from, to);
    assertThatThrownBy(() -> read(damaged))
        .isInstanceOf(BadResultsException.class)
        .hasMessageContainingAll("results.json", message);
  }

  @Test
  void aMissingEmptyOrTruncatedFileIsNamed() throws IOException {
    assertThatThrownBy(() -> ResultsFile.read(dir))
        .isInstanceOf(BadResultsException.class)
        .hasMessageContaining("does not exist");
    String whole = fixture().strip();
    assertThatThrownBy(() -> read(whole.substring(0, whole.length() - 1)))
        .hasMessageContaining("cut short");
    for (int length = 0; length < whole.length(); length += 97) {
      String start = whole.substring(0, length);
      assertThatThrownBy(() -> read(start)).isInstanceOf(BadResultsException.class);
    }
  }
}

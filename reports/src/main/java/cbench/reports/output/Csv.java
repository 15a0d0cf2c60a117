package cbench.reports.output;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.page.English;
import cbench.reports.page.Printable;
import cbench.results.Capacity;
import cbench.results.Limit;
import cbench.results.Measurement;
import cbench.results.Responses;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a row for each measurement, even a discarded one, and for each of its request kinds. */
public final class Csv {
  private record Row(Measurement m, @Nullable String request) {
    Optional<Responses> responses() {
      return Optional.ofNullable(m.part(request)).map(Measurement.Part::responses);
    }

    /** Returns a value that holds for the whole measurement, or empty in the row of one kind. */
    <T> Optional<T> ofAll(@Nullable T value) {
      return Optional.ofNullable(request == null ? value : null);
    }
  }

  private Csv() {}

  public static String of(Results results) {
    var columns = new LinkedHashMap<String, Function<Row, @Nullable Object>>();
    columns.put("contender", row -> row.m.contender());
    results.measurements().stream()
        .flatMap(m -> m.variables().keySet().stream())
        .distinct()
        .sorted()
        .forEach(name -> columns.put("variables." + name, row -> row.m.variables().get(name)));
    columns.put("load.rate", row -> row.m.load().fields().rate());
    columns.put("load.percent", row -> row.m.load().fields().percent());
    columns.put("load.users", row -> row.m.load().fields().users());
    columns.put("request", Row::request);
    columns.put("round", row -> row.m.round());
    columns.put("attempt", row -> row.m.attempt());
    columns.put("valid", row -> row.m.valid());
    for (Metric metric : Metric.values()) {
      columns.put(metric.key(), row -> metric.read(row.m, row.request()));
    }
    columns.put("limit.rps", row -> Optional.ofNullable(row.m.limit()).map(Limit::rps));
    columns.put(
        "limit.bottleneck", row -> Optional.ofNullable(row.m.limit()).map(Limit::bottleneck));
    columns.put("duration_s", row -> row.m.durationS());
    columns.put("server_cores", row -> row.m.serverCores());
    columns.put("driver", row -> row.m.driver());
    columns.put("options", row -> English.settings(row.m.options()));
    columns.put(
        "cautions",
        row -> row.m.cautions().stream().map(c -> c.kind().stored()).collect(joining("; ")));
    columns.put("problems", row -> String.join("; ", row.m.problems()));
    columns.put("load.phases", row -> phases(LoadPoint.of(row.m)));
    columns.put("load.capacity", row -> row.m.load().fields().capacity());

    columns.put("capacity.missed_rps", row -> row.ofAll(row.m.capacity()).map(Capacity::missedRps));
    columns.put("statuses", row -> row.responses().map(Csv::statuses));
    columns.put("resent", row -> row.ofAll(row.m.harness().resent()));
    var csv = new StringBuilder(line(columns.keySet().stream().map(Csv::field)));
    for (Row row : results.measurements().stream().flatMap(Csv::rows).toList()) {
      csv.append(line(columns.values().stream().map(column -> field(column.apply(row)))));
    }
    return csv.toString();
  }

  private static String line(Stream<String> fields) {
    return fields.collect(joining(",", "", "\r\n"));
  }

  private static String phases(LoadPoint point) {
    return point.phases().stream()
        .map(phase -> field(phase.rate()) + " for " + field(phase.seconds()) + "s")
        .collect(joining("; "));
  }

  /** Lists the statuses with their counts, as in "200: 1190; 404: 10". */
  private static String statuses(Responses responses) {
    return new TreeMap<>(responses.statuses())
        .entrySet().stream()
            .map(status -> status.getKey() + ": " + status.getValue())
            .collect(joining("; "));
  }

  private static Stream<Row> rows(Measurement m) {
    Stream<String> kinds =
        m.byRequest().size() > 1 ? m.byRequest().keySet().stream().sorted() : Stream.empty();
    return Stream.concat(Stream.of(new Row(m, null)), kinds.map(kind -> new Row(m, kind)));
  }

  private static String field(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case Optional<?> optional -> field(optional.orElse(null));
      case Double number when number == Double.POSITIVE_INFINITY -> "Inf";
      case Double number when !Double.isFinite(number) -> "";
      case Double number -> BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
      case String text -> text.isEmpty() ? "" : quoted(Printable.line(text).strip());
      default -> value.toString();
    };
  }

  /** A leading apostrophe keeps a spreadsheet from running the text as a formula. */
  private static String quoted(String text) {
    boolean formula = !text.isEmpty() && "=+-@".indexOf(text.charAt(0)) >= 0;
    return "\"" + (formula ? "'" : "") + text.replace("\"", "\"\"") + "\"";
  }
}

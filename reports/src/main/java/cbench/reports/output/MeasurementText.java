package cbench.reports.output;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.Soundness;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.Terminal;
import cbench.reports.text.Caveats;
import cbench.reports.text.CellFormat;
import cbench.reports.text.ResponseText;
import cbench.reports.text.TableSection;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Harness;
import cbench.results.Responses;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Describes one measurement for the terminal, with nothing to compare it with. */
public final class MeasurementText {
  private MeasurementText() {}

  /** Returns text that is 100 columns wide, not ASCII, and ends in a newline. */
  public static String text(Measurement m) {
    var cell = new Cell(List.of(m), null);
    var doc = new Document();
    doc.heading(1, cell.description() + " for " + Numbers.significant(m.durationS()) + " s");
    Counts counts = m.requests();
    String ok = Numbers.plain((double) counts.ok());
    String all = Numbers.count(counts.scheduled(), "request");
    String lost = English.aside(CellFormat.shortfall(counts));
    String rate = m.throughputRps() == null ? "" : ", " + Unit.PER_SECOND.format(m.throughputRps());
    Harness harness = m.harness();
    doc.paragraph("%s of %s ok%s%s, over %s.".formatted(ok, all, lost, rate, connections(harness)));
    Responses responses = m.responses();
    if (responses != null) {
      doc.paragraph(
          "Status (count): %s. Body, bytes: %s."
              .formatted(ResponseText.statuses(responses), ResponseText.bytes(responses)));
    }
    if (m.latencyMs() != null) {
      var table = new TableBuilder<>(List.of(cell)).label("", _ -> "latency, ms");
      for (Metric metric : Stream.of(Metric.values()).filter(Metric::isLatency).toList()) {
        table.number(TableSection.brief(metric), _ -> CellFormat.figure(cell, metric));
      }
      doc.add(table.build());
    }
    if (harness.sendLagP50Us() != null && harness.sendLagP99Us() != null) {
      String median = Unit.MICROSECONDS.format(harness.sendLagP50Us());
      String p99 = Unit.MICROSECONDS.format(harness.sendLagP99Us());
      doc.paragraph(
          "Requests left %s after they were due at the median, and %s at p99."
              .formatted(median, p99));
    }
    doc.section("Notes", notes(m));
    return Terminal.render(doc.blocks());
  }

  private static List<String> notes(Measurement m) {
    var notes = new ArrayList<String>();
    m.problems().forEach(problem -> notes.add("Invalid: " + problem));
    m.cautions().forEach(c -> notes.add(English.capital(c.kind().stored()) + ": " + c.message()));
    if (m.requests().unanswered() > 0) {
      notes.add(Caveats.LOWER_BOUND);
    }
    if (m.requests().failed() > 0) {
      notes.add("Latency and throughput leave out the failed requests.");
    }
    if (Soundness.stuckShare(m) > 0) {
      notes.add(
          "The users spent %s of their time on requests that got no answer, and sent nothing meanwhile. The percentiles understate that. Measure at a rate (-R) to see it."
              .formatted(Unit.FRACTION.format(Soundness.stuckShare(m))));
    }
    if (m.responses() != null && m.responses().count(Soundness::isRedirect) > 0) {
      notes.add(Caveats.REDIRECTS);
    }
    Long resent = m.harness().resent();
    if (resent != null && resent > 0) {
      notes.add(
          "Sent a second time, because the server closed the connection without a response: %s."
              .formatted(Numbers.count(resent, "request")));
    }
    return notes;
  }

  /** Counts the connections, as in "10 connections" or "4 connections at a time (2,130 opened)". */
  private static String connections(Harness harness) {
    String open = Numbers.count(harness.connections(), "connection");
    Long opened = harness.connectionsOpened();
    return opened == null || opened == harness.connections()
        ? open
        : open + " at a time (" + Numbers.plain(opened.doubleValue()) + " opened)";
  }
}

package cbench.reports.output;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.Soundness;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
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
import java.util.Objects;
import java.util.stream.Stream;

/** One measurement for the terminal, with nothing to compare it with. */
final class MeasurementText {
  private MeasurementText() {}

  static String of(Measurement m) {
    var cell = new Cell(List.of(m), null);
    Counts counts = m.requests();
    var blocks = new ArrayList<Block>();
    blocks.add(
        new Heading(
            1,
            m.contender()
                + " "
                + cell.point().phrase()
                + " for "
                + Numbers.significant(m.durationS())
                + " s"));
    String shortfall = CellFormat.shortfall(counts);
    blocks.add(
        new Paragraph(
            Numbers.plain((double) counts.ok())
                + " of "
                + Numbers.count(counts.scheduled(), "request")
                + " ok"
                + English.aside(shortfall)
                + (m.throughputRps() == null
                    ? ""
                    : ", " + Unit.PER_SECOND.format(m.throughputRps()))
                + ", over "
                + connections(m.harness())
                + "."));
    Responses responses = m.responses();
    if (responses != null) {
      blocks.add(
          new Paragraph(
              "Status (count): "
                  + ResponseText.statuses(responses)
                  + ". Body, bytes: "
                  + ResponseText.bytes(responses)
                  + "."));
    }
    if (m.latencyMs() != null) {
      var latency = new TableBuilder<>(List.of(cell)).text("", _ -> TableEntry.of("latency, ms"));
      Stream.of(Metric.values())
          .filter(Metric::isLatency)
          .forEach(
              metric ->
                  latency.number(TableSection.brief(metric), c -> CellFormat.figure(c, metric)));
      blocks.add(latency.build());
    }
    Harness harness = m.harness();
    if (harness.sendLagP50Us() != null && harness.sendLagP99Us() != null) {
      blocks.add(
          new Paragraph(
              "Requests left "
                  + Unit.MICROSECONDS.format(harness.sendLagP50Us())
                  + " after they were due at the median, and "
                  + Unit.MICROSECONDS.format(harness.sendLagP99Us())
                  + " at p99."));
    }
    var notes = new ArrayList<String>();
    m.problems().forEach(problem -> notes.add("Invalid: " + problem));
    m.cautions()
        .forEach(
            caution ->
                notes.add(English.capital(caution.kind().stored()) + ": " + caution.message()));
    if (counts.unanswered() > 0) {
      notes.add(Caveats.LOWER_BOUND);
    }
    if (counts.failed() > 0) {
      notes.add("Latency and throughput leave out the failed requests.");
    }
    if (Soundness.stuckShare(m) > 0) {
      notes.add(
          "The users spent "
              + Unit.FRACTION.format(Soundness.stuckShare(m))
              + " of their time on requests that got no answer, and sent nothing meanwhile. The percentiles understate that; a rate (-R) shows it.");
    }
    if (responses != null && responses.count(Soundness::isRedirect) > 0) {
      notes.add(Caveats.REDIRECTS);
    }
    if (Objects.requireNonNullElse(harness.resent(), 0L) > 0) {
      notes.add(
          "Sent a second time, because the server closed the connection without a response: "
              + Numbers.count(Objects.requireNonNull(harness.resent()), "request")
              + ".");
    }
    TerminalSummary.addNotes(blocks, notes);
    return Terminal.render(blocks);
  }

  /** "10 connections", or "4 connections at a time (2,130 opened)". */
  private static String connections(Harness harness) {
    Long opened = harness.connectionsOpened();
    return Numbers.count(harness.connections(), "connection")
        + (opened == null || opened == harness.connections()
            ? ""
            : " at a time" + English.aside(Numbers.plain(opened.doubleValue()) + " opened"));
  }
}

package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.ClaimText;
import cbench.reports.analysis.Verdict;
import cbench.reports.analysis.Verdict.Status;
import cbench.reports.page.Block;
import cbench.reports.page.English;
import cbench.reports.page.Markdown;
import cbench.reports.stats.Interval;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.results.metrics.Unit;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Bundled;
import cbench.scenarios.yaml.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.dataformat.csv.CsvMapper;

/**
 * Rewrites docs/experiments.csv and the generated part of docs/experiments.md. Each argument is a
 * folder that holds runs of bundled scenarios, under their names. Exits with 1 if a main claim is
 * undecided, or if the runs' verdicts contradict each other.
 */
public final class ExperimentsPage {
  private static final String MARK = "<!-- The rest is written by ci/experiments. -->\n";

  private ExperimentsPage() {}

  /** A bundled scenario and its runs. */
  record Experiment(String name, List<Results> runs) {

    /** Returns, for each claim, its verdict in each run. */
    List<List<Verdict>> verdicts() {
      List<List<Verdict>> byRun = runs.stream().map(ClaimJudge::of).toList();
      return IntStream.range(0, byRun.getFirst().size())
          .mapToObj(claim -> byRun.stream().map(verdicts -> verdicts.get(claim)).toList())
          .toList();
    }
  }

  public static void main(String[] passes) throws IOException {
    Path root = Path.of(System.getProperty("cbench.root"));
    var experiments = new ArrayList<Experiment>();
    for (Bundled bundled : ScenarioFiles.bundled()) {
      String name = bundled.name();
      List<Results> runs =
          Stream.of(passes)
              .map(pass -> Path.of(pass, name))
              .filter(Files::exists)
              .map(ResultsFile::read)
              .toList();
      if (runs.stream().map(Results::scenario).distinct().count() != 1
          || !runs.stream().allMatch(Results::complete)) {
        throw new IllegalStateException(
            "the runs of " + name + " are missing, unfinished, or of different scenarios");
      }
      experiments.add(new Experiment(name, runs));
    }
    Path page = root.resolve("docs/experiments.md");
    String text = Files.readString(page);
    String kept = text.substring(0, text.indexOf(MARK) + MARK.length());
    Files.writeString(page, kept + "\n" + Markdown.render(blocks(experiments)));
    Files.writeString(root.resolve("docs/experiments.csv"), csv(experiments));
    List<String> unsettled =
        experiments.stream().filter(e -> !settled(e.verdicts())).map(Experiment::name).toList();
    if (!unsettled.isEmpty()) {
      System.err.println("Undecided or contradictory: " + String.join(", ", unsettled));
      System.exit(1);
    }
  }

  static boolean settled(List<List<Verdict>> claims) {
    List<List<Status>> statuses =
        claims.stream().map(runs -> runs.stream().map(Verdict::status).toList()).toList();
    return !statuses.getFirst().contains(Status.UNDECIDED)
        && statuses.stream()
            .noneMatch(runs -> runs.contains(Status.HOLDS) && runs.contains(Status.REFUTED));
  }

  private static List<Block> blocks(List<Experiment> experiments) {
    Environment machine = experiments.getFirst().runs().getFirst().environment();
    var blocks = new ArrayList<Block>();
    blocks.add(new Block.Heading(2, "Verdicts"));
    blocks.add(
        new Block.Paragraph(
            "Measured on %s, %s, with %d CPUs (%s) and %s. Each figure is the last run's, with its confidence interval, and one with × is a ratio."
                .formatted(
                    machine.os(), machine.arch(), machine.cores(), machine.cpu(), machine.jdk())));
    for (Experiment experiment : experiments) {
      blocks.add(new Block.Heading(3, experiment.name()));
      blocks.add(new Block.Paragraph(experiment.runs().getLast().design().description()));
      blocks.add(new Block.Paragraph(outcome(experiment.verdicts())));
    }
    return blocks;
  }

  /** Gives the main claim, every other one that did not always hold, and how many did. */
  private static String outcome(List<List<Verdict>> claims) {
    long held = claims.stream().filter(ExperimentsPage::alwaysHeld).count();
    Stream<List<Verdict>> others = claims.stream().skip(1).filter(runs -> !alwaysHeld(runs));
    String shown =
        Stream.concat(claims.stream().limit(1), others)
            .map(ExperimentsPage::sentence)
            .collect(joining(" "));
    if (held < claims.size()) {
      return shown + " Of the %d claims, %d held.".formatted(claims.size(), held);
    }
    return switch (claims.size()) {
      case 1 -> shown;
      case 2 -> shown + " So does the other claim.";
      default -> shown + " So do the other %d claims.".formatted(claims.size() - 1);
    };
  }

  private static boolean alwaysHeld(List<Verdict> runs) {
    return runs.stream().allMatch(verdict -> verdict.status() == Status.HOLDS);
  }

  private static String sentence(List<Verdict> runs) {
    String figure = measured(runs.getLast());
    return "“%s” %s%s."
        .formatted(
            runs.getLast().claim().claim(),
            runs.stream()
                .map(Verdict::status)
                .distinct()
                .map(status -> (status == Status.HOLDS ? "" : "is ") + status.word())
                .collect(joining(" or ")),
            figure.isEmpty() ? "" : ", at " + figure);
  }

  private static String csv(List<Experiment> experiments) {
    var rows = new ArrayList<List<String>>();
    rows.add(List.of("experiment", "claim", "needs", "measured", "verdicts"));
    for (Experiment experiment : experiments) {
      for (List<Verdict> runs : experiment.verdicts()) {
        Verdict last = runs.getLast();
        rows.add(
            List.of(
                experiment.name(),
                last.claim().claim(),
                ClaimText.bounds(last.claim()),
                measured(last),
                runs.stream().map(verdict -> verdict.status().word()).collect(joining(", "))));
      }
    }
    return new CsvMapper().writeValueAsString(rows);
  }

  private static String measured(Verdict verdict) {
    Interval measured = verdict.measured();
    Unit unit = ClaimText.unit(verdict.claim());
    return measured == null
        ? ""
        : unit.format(measured.value()) + English.aside(measured.range(unit));
  }
}

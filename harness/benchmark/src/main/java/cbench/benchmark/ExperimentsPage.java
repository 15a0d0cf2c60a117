package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.ClaimText;
import cbench.reports.analysis.Verdict;
import cbench.reports.analysis.Verdict.Status;
import cbench.reports.page.Block;
import cbench.reports.page.English;
import cbench.reports.page.Markdown;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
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

/**
 * Rewrites the generated part of docs/experiments.md. Each argument is a folder that holds runs of
 * bundled scenarios, under their names. Exits with 1 if a main claim is undecided, or if the runs'
 * verdicts contradict each other.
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
            "Measured on %s, %s, with %d CPUs (%s) and %s. Each figure has its confidence interval beside it, and one with × is a ratio. Where a scenario ran more than once, each run has a verdict and the figures are the last run's."
                .formatted(
                    machine.os(), machine.arch(), machine.cores(), machine.cpu(), machine.jdk())));
    for (Experiment experiment : experiments) {
      blocks.add(new Block.Heading(3, experiment.name()));
      blocks.add(new Block.Paragraph(experiment.runs().getLast().design().description()));
      blocks.add(
          new TableBuilder<>(experiment.verdicts())
              .text("Claim", verdicts -> TableEntry.of(verdicts.getLast().claim().claim()))
              .text(
                  "Needs", verdicts -> TableEntry.of(ClaimText.bounds(verdicts.getLast().claim())))
              .text("Measured", verdicts -> measured(verdicts.getLast()))
              .text("Verdict", ExperimentsPage::outcomes)
              .build());
    }
    return blocks;
  }

  private static TableEntry measured(Verdict verdict) {
    Interval measured = verdict.measured();
    Unit unit = ClaimText.unit(verdict.claim());
    return measured == null
        ? TableEntry.NONE
        : TableEntry.of(unit.format(measured.value()) + English.aside(measured.range(unit)));
  }

  private static TableEntry outcomes(List<Verdict> verdicts) {
    return TableEntry.of(
        verdicts.stream().map(verdict -> verdict.status().word()).collect(joining(", ")));
  }
}

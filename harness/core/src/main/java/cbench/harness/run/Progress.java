package cbench.harness.run;

import cbench.harness.plan.Stage;
import cbench.harness.schedule.Pairs;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.Schedule;
import cbench.harness.schedule.TrialSpec;
import cbench.reports.page.Printable;
import cbench.results.Results;
import java.util.List;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;

/**
 * Shows on stderr how far a run is: a bar on a terminal, else a line for each trial. The bar moves
 * only between measurements, as drawing it would take time from the generator.
 */
public final class Progress implements AutoCloseable {
  private final @Nullable ProgressBar bar;
  private final long started = System.nanoTime();
  private double doneSeconds;
  private double trialSeconds;
  private double stageSeconds;
  private volatile double leftSeconds;

  public Progress() {
    bar =
        Boolean.getBoolean("cbench.terminal")
            ? new ProgressBarBuilder()
                .setInitialMax(1000)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(250)
                .setConsumer(new ConsoleProgressBarConsumer(System.err, 100))
                .setRenderer(this::line)
                .build()
            : null;
  }

  /** Shows that the first of {@code remaining} is about to start. */
  void starting(Schedule schedule, Results results, List<TrialSpec> remaining) {
    switch (schedule) {
      case Rounds rounds -> startingRound(remaining, rounds.plan().scenario().rounds());
      case Pairs pairs ->
          startingPair(remaining.getFirst(), Pairs.spentS(results), pairs.gate().budgetS());
    }
  }

  private void startingRound(List<TrialSpec> remaining, int rounds) {
    TrialSpec trial = remaining.getFirst();
    doneSeconds += trialSeconds;
    trialSeconds = trial.seconds();
    stageSeconds = 0;
    // The trials so far show how far the plan's estimate is off on this machine.
    double pace = doneSeconds == 0 ? 1 : (System.nanoTime() - started) / 1e9 / doneSeconds;
    leftSeconds = pace * remaining.stream().mapToDouble(TrialSpec::seconds).sum();
    String round =
        trial.round() <= rounds
            ? "round " + trial.round() + "/" + rounds
            : "added round " + trial.round();
    show(round, trial, " left");
  }

  /** A gate can't tell how long it will take, only how much of its budget is left. */
  private void startingPair(TrialSpec trial, double spentS, double budgetS) {
    doneSeconds = spentS;
    stageSeconds = 0;
    leftSeconds = Math.max(0, budgetS - spentS);
    show("pair " + trial.round(), trial, " of the budget left");
  }

  private void show(String round, TrialSpec trial, String left) {
    String again = trial.attempt() > 1 ? ", again" : "";
    String what = round + ": " + Printable.line(trial.planned().label()) + again;
    if (bar == null) {
      System.err.println(what + " (" + clock(leftSeconds) + left + ")");
    } else {
      bar.setExtraMessage(what);
      advance();
    }
  }

  void finished(Stage stage) {
    stageSeconds += stage.seconds();
    leftSeconds = Math.max(0, leftSeconds - stage.seconds());
    advance();
  }

  /** Says at once what went wrong; the summary repeats it in full. */
  void note(String text) {
    System.err.println(bar == null ? "  " + text : "\r\033[K" + text);
  }

  @Override
  public void close() {
    if (bar != null) {
      leftSeconds = 0;
      bar.setExtraMessage("done in " + clock((System.nanoTime() - started) / 1e9))
          .stepTo(bar.getMax())
          .close();
    }
  }

  /** Writes a time as in {@code 3:07}. */
  public static String clock(double seconds) {
    long whole = Math.round(seconds);
    return "%d:%02d".formatted(whole / 60, whole % 60);
  }

  private void advance() {
    if (bar != null) {
      double done = doneSeconds + stageSeconds;
      bar.stepTo(Math.round(bar.getMax() * done / (done + leftSeconds)));
    }
  }

  private String line(ProgressState state, int width) {
    int filled = (int) Math.round(24 * state.getNormalizedProgress());
    String line =
        "[%s%s] %3d%%  ETA %s  %s"
            .formatted(
                "#".repeat(filled),
                ".".repeat(24 - filled),
                Math.round(100 * state.getNormalizedProgress()),
                clock(leftSeconds),
                state.getExtraMessage());
    int columns = Math.min(width, 79);
    return (line + " ".repeat(columns)).substring(0, columns);
  }
}

package cbench.harness.session;

import static java.util.stream.Collectors.joining;

import cbench.api.Units;
import cbench.harness.os.CpuPlacement;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.harness.run.Progress;
import cbench.harness.run.WorkloadText;
import cbench.reports.analysis.ClaimJudge;
import cbench.results.Load;
import java.util.List;

/** Describes a plan for {@code --dry-run}, and for the first line of a run. */
public final class PlanText {
  private PlanText() {}

  static String headline(Plan plan) {
    CpuPlacement placement = plan.placement();
    String where =
        placement.pinned()
            ? "server on CPU %s%s, harness on %s"
                .formatted(
                    list(placement.server()),
                    placement.coreClass() == null ? "" : " (" + placement.coreClass() + ")",
                    list(placement.harness()))
            : "not pinned";
    int trials = plan.contenders().size() * plan.scenario().rounds();
    return "%s: %d trial%s, about %s; %s"
        .formatted(
            plan.scenario().name(),
            trials,
            trials == 1 ? "" : "s",
            Progress.clock(plan.seconds()),
            where);
  }

  public static String of(Plan plan) {
    var text = new StringBuilder(headline(plan)).append("\n\nRequests\n");
    WorkloadText.of(plan.scenario())
        .forEach((name, steps) -> text.append("  %s: %s\n".formatted(name, steps)));
    text.append(RequestSample.of(plan.scenario()));
    text.append(
        "\nIn each of %d round(s), these run in shuffled order:\n"
            .formatted(plan.scenario().rounds()));
    for (PlannedContender planned : plan.contenders()) {
      String options =
          planned.setup().options().values().entrySet().stream()
              .map(o -> " " + o.getKey() + "=" + o.getValue())
              .collect(joining());
      text.append("  %s: %s%s\n".formatted(planned.label(), planned.contender().model(), options));
      text.append(
          planned.stages().stream().map(PlanText::stage).collect(joining(", ", "    ", "\n")));
    }
    if (!plan.claims().isEmpty() && plan.scenario().rounds() > 1) {
      text.append(
          "\nUp to %d rounds are added while a claim is undecided.\n"
              .formatted(ClaimJudge.MOST_ADDED_ROUNDS));
    }
    if (plan.scenario().tieBreak() && plan.scenario().rounds() > 1) {
      text.append("\nOne round is added for contenders that are too close to call.\n");
    }
    plan.placement().notes().forEach(note -> text.append('\n').append(note).append('\n'));
    return text.toString();
  }

  private static String stage(Stage stage) {
    String window = " for " + Units.duration(stage.timing().durationNanos());
    return switch (stage.load()) {
      case Load.Rate rate -> rate(rate.rps()) + window;
      case Load.Users users -> users.count() + " users" + window;
      case Load.Phases all ->
          all.phases().stream()
              .map(phase -> rate(phase.rate()) + " for " + Units.duration(phase.nanos()))
              .collect(joining(" then "));
      case Load.CapacitySearch _ ->
          "a capacity search of about " + Math.round(stage.seconds()) + " s";
    };
  }

  private static String rate(double rate) {
    return "%.2f".formatted(rate).replaceFirst("\\.?0+$", "") + " req/s";
  }

  private static String list(List<Integer> cpus) {
    return cpus.stream().sorted().map(String::valueOf).collect(joining(","));
  }
}

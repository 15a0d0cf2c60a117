package cbench.harness.run;

import cbench.harness.CannotMeasure;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.Testbed;
import cbench.harness.trial.Trial;
import cbench.reports.page.Printable;
import cbench.results.ContenderInfo;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the extra trials of {@code --profile}, whose measurements are thrown away. */
record Profiler(Testbed testbed, Plan plan, RunFolder folder) {

  /** In place of a capacity search, the server is saturated for this long. */
  private static final double SEARCH_SECONDS = 5;

  /** Returns the contenders that have been measured and have no flame graph. */
  static List<String> missing(Results results) {
    Set<String> measured =
        results.measurements().stream().map(Measurement::contender).collect(Collectors.toSet());
    return results.design().contenders().stream()
        .filter(info -> info.flameGraph() == null && measured.contains(info.name()))
        .map(ContenderInfo::name)
        .toList();
  }

  /** Profiles each contender in its first variant, saving the results after each. */
  Results addTo(Results measured) throws IOException {
    Results results = measured;
    for (String name : missing(measured)) {
      PlannedContender planned =
          plan.contenders().stream()
              .filter(e -> e.contender().name().equals(name))
              .findFirst()
              .orElseThrow();
      String file =
          "profiles/%02d-%s"
              .formatted(plan.contenders().indexOf(planned) + 1, RunFolder.slug(name));
      System.err.println("profiling " + Printable.line(planned.label()));
      try {
        profile(planned, file);
      } catch (NoProfile e) {
        System.err.println("  no profile: " + e.getMessage());
        continue;
      }
      results = withFlameGraph(results, name, file + ".html");
      ResultsFile.write(folder.path(), results);
    }
    return results;
  }

  private static Results withFlameGraph(Results results, String name, String file) {
    return results.withDesign(
        results
            .design()
            .withContenders(
                results.design().contenders().stream()
                    .map(each -> each.name().equals(name) ? each.withFlameGraph(file) : each)
                    .toList()));
  }

  private void profile(PlannedContender planned, String file) throws IOException {
    try (var recording = new FlightRecording()) {
      Period window =
          run(planned, recording.flags(), Collections.max(planned.stages(), Stage.BY_LOAD), 0)
              .getLast();
      Path stem = folder.path().resolve(file);
      Files.createDirectories(stem.getParent());
      List<Path> saved = recording.save(window.from, window.to, stem);
      if (saved.isEmpty()) {
        throw new NoProfile("its JVM left no recording");
      }
      recording.draw(
          saved, RunFolder.slug(planned.contender().name()), folder.path().resolve(file + ".html"));
    }
  }

  /**
   * Runs a trial with a profiler's flags, repeating one stage for at least {@code leastNanos}, and
   * returns its windows.
   */
  List<Period> run(PlannedContender planned, List<String> flags, Stage wanted, long leastNanos)
      throws IOException {
    Stage.Goal goal = wanted.goal();
    Stage stage =
        goal == null ? wanted : goal.planner().saturating(wanted.pace().users(), SEARCH_SECONDS);
    long nanos = stage.timing().durationNanos();
    var attempts =
        Collections.nCopies(
            (int) Math.max(1, Math.ceilDiv(leastNanos, nanos)), new TrialSpec.Attempt(stage, 1, 0));
    var spec =
        new TrialSpec(
                withFlags(planned.withCounters(false), flags), 1, plan.scenario().seed(), attempts)
            .withWaitsForCompilers(true);
    Trial.Result result = Trial.run(testbed, spec, _ -> {});
    if (result.failure() != null) {
      throw new NoProfile(
          result.failure().message()
              + "; "
              + folder.log(plan.indexOf(planned), planned, "profile", result.log()));
    }
    return result.taken().stream()
        .map(taken -> Instant.ofEpochMilli(taken.tally().startEpochMillis()))
        .map(from -> new Period(from, from.plusNanos(nanos)))
        .toList();
  }

  record Period(Instant from, Instant to) {
    boolean includes(Instant time) {
      return time.isAfter(from) && time.isBefore(to);
    }
  }

  /** A model takes its flags from its set-up, and a command from its contender. */
  private static PlannedContender withFlags(PlannedContender planned, List<String> flags) {
    List<String> all = Stream.concat(planned.setup().jvmFlags().stream(), flags.stream()).toList();
    return planned.contender() instanceof Contender.Command c
        ? planned.withContender(c.withJvm(all))
        : planned.withSetup(planned.setup().withJvmFlags(all));
  }

  static final class NoProfile extends CannotMeasure {
    NoProfile(String why) {
      super(why);
    }
  }
}

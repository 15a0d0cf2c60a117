package cbench.harness.plan;

import cbench.harness.BadUsage;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.results.Claim;
import cbench.results.Load;
import cbench.results.metrics.Metric;
import cbench.scenarios.Contender;
import cbench.scenarios.Dependencies;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A scenario laid out on a machine. */
@RecordBuilder
public record Plan(
    Scenario scenario,
    CpuPlacement placement,
    List<PlannedContender> contenders,
    List<Claim> claims)
    implements PlanBuilder.With {

  private static final Duration QUICK_WARMUP = Duration.ofMillis(750);

  /** Throws {@link BadUsage} where the machine cannot do what the scenario asks. */
  public static Plan of(Scenario scenario, ModelRegistry models, Machine machine) {
    CpuPlacement placement = place(scenario, machine);
    JvmSizing sizing =
        JvmSizing.of(
            scenario.variants().stream().flatMap(v -> v.contenders().stream()).toList(),
            scenario.variants().stream().flatMap(v -> v.requests().stream()).toList(),
            models);
    var origin =
        new CodeOrigin(
            Objects.requireNonNullElse(scenario.folder(), Path.of("").toAbsolutePath()),
            null,
            models.plugins());
    var contenders = new ArrayList<PlannedContender>();
    boolean counters =
        scenario.claims().stream()
            .anyMatch(
                claim ->
                    Metric.named(claim.metric()).orElseThrow().needs(Metric.Requirement.COUNTERS));
    for (Variant variant : scenario.variants()) {
      int cores = placement.pinned() ? cores(variant, machine) : placement.server().size();
      List<Load> loads =
          variant.load().points().stream()
              .map(load -> load.onCores(cores * variant.instances()))
              .distinct()
              .toList();
      var forecast = new Forecast(variant.requests());
      int idle = variant.load().idleConnections();
      int descriptorsEach = 1 + forecast.workload().callsAtOnce();
      int spare = DescriptorCheck.spareConnections(machine, idle, descriptorsEach);
      Duration warmup = variant.load().warmup();
      for (Contender contender : variant.contenders()) {
        ServerSetup setup = ServerSetup.of(contender, models, cores, sizing);
        MemoryCheck.check(machine, contender.name(), setup.launch());
        if (setup.launch().deferred() && scenario.capacity() != null) {
          throw new BadUsage(
              contender.name()
                  + " answers before it works, so its latency says nothing of its capacity");
        }
        List<PlannedResource> resources =
            PlannedResource.of(setup.resources(), cores, variant.dependencies()).stream()
                .map(resource -> resource.inAll(variant.instances()))
                .toList();
        var planner = new StagePlanner(variant, forecast, resources, spare);
        List<Stage> stages = loads.stream().map(load -> planner.stage(load, scenario)).toList();
        stages.forEach(
            stage ->
                DescriptorCheck.check(
                    machine, Math.max(1, stage.connections().initial()), idle, descriptorsEach));
        contenders.add(
            new PlannedContender(
                contender,
                variant.variables(),
                setup,
                variant.instances(),
                origin,
                located(variant.dependencies(), origin.folder()),
                variant.requests(),
                forecast.workload().cpuNanos(),
                !forecast.workload().knowsCpu(),
                resources,
                stages,
                warmup == null && scenario.quick() ? QUICK_WARMUP : warmup,
                warmup == null && scenario.quick(),
                counters));
      }
    }
    List<Claim> claims =
        scenario.claims().stream().map(claim -> resolve(claim, contenders)).toList();
    return new Plan(scenario, placement, contenders, placement.asAsked() ? claims : List.of());
  }

  /**
   * Data files are those beside the scenario, even for a baseline that runs from another folder.
   */
  private static Dependencies located(Dependencies dependencies, Path folder) {
    return dependencies.withData(
        dependencies.data().stream()
            .map(data -> data.withFile(folder.resolve(data.file()).toString()))
            .toList());
  }

  private static Claim resolve(Claim claim, List<PlannedContender> contenders) {
    Claim.Selector over = claim.over();
    return claim
        .withSubject(resolve(claim, claim.subject(), contenders))
        .withOver(over == null ? null : resolve(claim, over, contenders));
  }

  /**
   * Scales one side of a claim to its server's cores, and refuses it if that server can't have the
   * metric.
   */
  private static Claim.Selector resolve(
      Claim claim, Claim.Selector side, List<PlannedContender> contenders) {
    PlannedContender planned =
        contenders.stream()
            .filter(each -> each.is(side.contender(), side.variables()))
            .findFirst()
            .orElseThrow();
    if (Metric.named(claim.metric()).orElseThrow().needs(Metric.Requirement.JOBS)
        && !planned.setup().launch().deferred()) {
      throw new BadUsage(
          "the claim '%s' needs %s, but %s has no jobs: it works before it answers"
              .formatted(claim.claim(), claim.metric(), side.contender()));
    }
    return side.withLoad(side.load().onCores(planned.cores()));
  }

  private static CpuPlacement place(Scenario scenario, Machine machine) {
    IntSummaryStatistics cores =
        scenario.variants().stream().mapToInt(v -> cores(v, machine)).summaryStatistics();
    if (!machine.pinning() && cores.getMin() != cores.getMax()) {
      throw new BadUsage(
          "server.cores can't be varied here: processes can't be pinned, so every server would get every CPU");
    }
    return CpuPlacement.of(machine, cores.getMax());
  }

  /** Whether the harness's loops may spin, which they do only if nothing else needs their cores. */
  public boolean maySpin() {
    return !placement.shared()
        && contenders.stream()
            .allMatch(
                planned -> !planned.hasServices() && !planned.unknownCpu() && !planned.isUrl());
  }

  /**
   * Whether every process of the run is in cbench's own scheduling group. The threads that keep
   * CPUs awake give way only within that group, and would take half a core from a process that
   * starts its own session, as PHP-FPM's do.
   */
  public boolean selfContained() {
    return maySpin()
        && contenders.stream()
            .allMatch(planned -> planned.setup().isJvmModel() && !planned.setup().namesAHost());
  }

  /** Finds a contender by its name and variables, whatever a trial has changed in it. */
  public int indexOf(PlannedContender planned) {
    return IntStream.range(0, contenders.size())
        .filter(i -> contenders.get(i).is(planned.contender().name(), planned.variables()))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the expected time, without repeats and added rounds. */
  public double seconds() {
    return scenario.rounds()
        * contenders.stream().mapToDouble(planned -> planned.seconds(planned.stages())).sum();
  }

  private static int cores(Variant variant, Machine machine) {
    return Objects.requireNonNullElse(
        variant.serverCores(), CpuPlacement.defaultServerCores(machine));
  }
}

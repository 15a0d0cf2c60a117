package cbench.harness.plan;

import static java.util.Objects.requireNonNull;

import cbench.harness.BadUsage;
import cbench.harness.host.Machine;
import cbench.harness.host.Placement;
import cbench.reports.data.Claim;
import cbench.reports.data.Design;
import cbench.scenarios.Contender;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scenario laid out on a machine. */
public record Plan(
    Scenario scenario, Placement placement, List<Entry> entries, List<Claim> claims) {

  private static final Duration MINIATURE_WARMUP = Duration.ofSeconds(1);

  /** Throws {@link BadUsage} where the machine cannot do what the scenario asks. */
  public static Plan of(Scenario scenario, Models models, Machine machine) {
    Placement placement = place(scenario, machine);
    JvmSizing sizing =
        JvmSizing.of(
            scenario.variants().stream().flatMap(v -> v.contenders().stream()).toList(),
            scenario.variants().stream().flatMap(v -> v.requests().stream()).toList(),
            models);
    boolean miniature = scenario.isMiniature();
    var origin =
        new Origin(
            Objects.requireNonNullElse(scenario.folder(), Path.of("").toAbsolutePath()),
            null,
            models.plugins());
    var entries = new ArrayList<Entry>();
    var claims = new Claims(scenario.expectations());
    for (Variant variant : scenario.variants()) {
      int cores = placement.pinned() ? cores(variant, machine) : placement.server().size();
      var forecast = new Forecast(variant.requests());
      claims.resolve(
          variant.variables(), point -> Staging.load(point, variant.load(), forecast, cores));
      int idle = variant.load().idleConnections();
      int each = Descriptors.each(variant);
      int spare = Descriptors.spareConnections(machine, idle, each);
      Duration warmup = variant.load().warmup();
      for (Contender contender : variant.contenders()) {
        Recipe recipe = Recipe.of(contender, models, cores, sizing);
        Memory.check(machine, contender.name(), recipe.launch());
        List<Bound> bounds = Bound.of(recipe.resources(), cores, variant.dependencies().backends());
        if (recipe.launch().deferred() && scenario.capacity() != null) {
          throw new BadUsage(
              contender.name()
                  + " answers before it works, so its latency says nothing of its capacity");
        }
        var staging = new Staging(variant, forecast, bounds, spare);
        List<Stage> stages =
            variant.load().points().stream()
                .map(point -> Staging.load(point, variant.load(), forecast, cores))
                .distinct()
                .map(
                    load ->
                        load.capacity() == null
                            ? staging.stage(load)
                            : staging.search(requireNonNull(target(scenario)), miniature))
                .toList();
        stages.forEach(
            stage ->
                Descriptors.check(machine, Math.max(1, stage.connections().initial()), idle, each));
        entries.add(
            new Entry(
                contender,
                variant.variables(),
                recipe,
                origin,
                variant.dependencies(),
                variant.requests(),
                forecast.cpuNanos(),
                forecast.opaque(),
                bounds,
                stages,
                warmup == null && miniature ? MINIATURE_WARMUP : warmup));
      }
    }
    List<Claim> stated = claims.about(entries);
    return new Plan(scenario, placement, entries, placement.asAsked() ? stated : List.of());
  }

  private static Placement place(Scenario scenario, Machine machine) {
    IntSummaryStatistics cores =
        scenario.variants().stream().mapToInt(v -> cores(v, machine)).summaryStatistics();
    if (!machine.pinning() && cores.getMin() != cores.getMax()) {
      throw new BadUsage(
          "server.cores can't be varied here: processes can't be pinned, so every server would get every CPU");
    }
    return Placement.of(machine, cores.getMax());
  }

  /** Whether the harness's loops may spin: only if nothing else needs their cores. */
  public boolean maySpin() {
    return !placement.shared()
        && entries.stream()
            .allMatch(
                entry ->
                    entry.recipe().launch().services().isEmpty()
                        && !entry.opaque()
                        && entry.url() == null);
  }

  /**
   * Whether all that takes part is in cbench's own scheduling group. Only there does an idle-class
   * thread give way; a process that starts a session, as PHP-FPM's do, would get half of its core.
   */
  public boolean selfContained() {
    return maySpin()
        && entries.stream()
            .allMatch(entry -> entry.recipe().isJvmModel() && !entry.recipe().namesAHost());
  }

  /** For a server that has its host to itself. */
  public Plan alone() {
    return new Plan(scenario, placement.alone(), entries, claims);
  }

  /** The same scenario with other entries, and no claims. */
  public Plan withEntries(List<Entry> others) {
    return new Plan(scenario, placement, others, List.of());
  }

  /** What a capacity must meet, if one is sought. */
  public static Design.@Nullable Target target(Scenario scenario) {
    cbench.scenarios.Capacity capacity = scenario.capacity();
    return capacity == null
        ? null
        : new Design.Target(
            "latency_ms." + capacity.percentile(),
            capacity.latency().toNanos() / 1e6,
            capacity.wantedRps());
  }

  /** The expected time, without repeats and added rounds. */
  public double seconds() {
    return scenario.rounds()
        * entries.stream().mapToDouble(entry -> entry.seconds(entry.stages())).sum();
  }

  private static int cores(Variant variant, Machine machine) {
    return Objects.requireNonNullElse(variant.serverCores(), Placement.defaultServerCores(machine));
  }
}

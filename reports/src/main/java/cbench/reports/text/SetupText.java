package cbench.reports.text;

import static cbench.reports.page.TableEntry.orNone;
import static java.util.stream.Collectors.toMap;

import cbench.reports.charts.Style;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.results.ContenderInfo;
import cbench.results.Design;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Says what was run, on what machine, and how to run it again. */
public final class SetupText {
  public static final String SPEED = "Speed";

  private SetupText() {}

  public static List<Block> blocks(Results results) {
    Design design = results.design();
    CommonSettings common = CommonSettings.of(design);
    var doc = new Document();
    doc.heading(2, "What was run");
    doc.add(
        new TableBuilder<>(design.contenders())
            .text("Contender", info -> name(design, info))
            .text("Model", info -> TableEntry.of(info.model(), info.summary()))
            .text("Options", info -> orNone(options(results, info)))
            .text("Further limits", info -> orNone(common.furtherOf(info).limitsText()))
            .text("Further JVM flags", info -> orNone(common.furtherOf(info).flagsText()))
            .text("Profile", SetupText::profile)
            .build());
    doc.add(table("Request", "Steps", new TreeMap<>(design.workload())));
    Map<String, String> facts = machine(results, common);
    facts.put("Arrivals", design.arrivals());
    facts.put("Seed", Long.toString(design.seed()));
    facts.put("Started", results.environment().started());
    doc.heading(2, "Environment");
    doc.add(table("Setting", "Value", facts));
    doc.heading(2, "Run it again");
    doc.add(new Block.Code(design.command()));
    doc.paragraph(
        design.predicted()
            ? "Measure the scenario with cbench run, and cbench compare then gives this prediction's error."
            : "Or give this folder to cbench reproduce, which runs the stored scenario with the same seed and says which findings held. It asks for the scenario's file if it needs private values that were not shared.");
    return doc.blocks();
  }

  private static TableEntry name(Design design, ContenderInfo info) {
    return TableEntry.of(info.name())
        .coloured(Style.nth(design.contenders().indexOf(info)).colour());
  }

  private static TableEntry profile(ContenderInfo info) {
    String file = info.flameGraph();
    return file == null ? TableEntry.NONE : TableEntry.of("flame graph").linked(file);
  }

  /** Returns the facts that can change a result, by name, in a map that the caller may change. */
  public static Map<String, String> machine(Results results, CommonSettings common) {
    Environment environment = results.environment();
    var facts = new LinkedHashMap<String, String>();
    if (results.design().predicted()) {
      facts.put("Driver", results.design().driver());
      facts.put("cbench", environment.cbench());
      return facts;
    }
    String cpu = Objects.requireNonNullElse(environment.cpu(), "unknown");
    facts.put("CPU", cpu + English.aside(environment.arch()));
    Double quota = environment.cpuQuota();
    String limited = quota == null ? "" : ", under a quota of " + Numbers.plain(quota);
    facts.put("Cores", environment.cores() + limited);
    String pinning =
        "server on CPUs " + environment.serverCpus() + ", harness on " + environment.harnessCpus();
    facts.put("Pinning", environment.serverCpus().isEmpty() ? "none" : pinning);
    String speed = Numbers.fixed(environment.roundsPerMs(), 0);
    String spread = Unit.PERCENT.format(environment.calibrationSpreadPct());
    facts.put(SPEED, speed + " rounds of work per ms, calibrated to within " + spread);
    Environment.Hosts hosts = environment.hosts();
    if (hosts != null) {
      facts.put("Hosts", hosts.layout());
      facts.put("Round trip to the generator", micros(hosts.generatorRoundTripUs()));
      facts.put("Round trip to the backend", micros(hosts.backendRoundTripUs()));
    }
    facts.put("System", environment.os());
    facts.put("JDK", environment.jdk());
    facts.put("Flags of every JVM", common.flagsText());
    facts.put("Limits of every model", common.limitsText());
    facts.put("Driver", results.design().driver());
    facts.put("Transport", environment.transport());
    facts.put("Waiting", environment.waiting());
    facts.put("cbench", environment.cbench());
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  /** Lists each option with the values that it took, which may follow a variable. */
  private static String options(Results results, ContenderInfo info) {
    var options =
        results.measurements().stream()
            .filter(m -> m.contender().equals(info.name()))
            .flatMap(m -> m.options().entrySet().stream())
            .distinct();
    return English.settings(
        options.collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (a, b) -> a + " / " + b)));
  }

  private static Block table(String key, String value, Map<String, String> pairs) {
    return new TableBuilder<>(List.copyOf(pairs.entrySet()))
        .label(key, Map.Entry::getKey)
        .label(value, Map.Entry::getValue)
        .build();
  }

  private static String micros(@Nullable Double value) {
    return value == null ? "" : Unit.MICROSECONDS.format(value);
  }
}

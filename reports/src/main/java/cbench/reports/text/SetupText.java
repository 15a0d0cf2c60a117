package cbench.reports.text;

import static java.util.stream.Collectors.joining;

import cbench.reports.charts.Pen;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Code;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.results.ContenderInfo;
import cbench.results.Design;
import cbench.results.Environment;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** What was run, on what, and how to run it again. */
public final class SetupText {
  public static final String SPEED = "Speed";

  private SetupText() {}

  public static List<Block> blocks(Results results) {
    Design design = results.design();
    CommonSettings common = CommonSettings.of(design);
    Map<String, String> facts = machine(results, common);
    facts.put("Arrivals", design.arrivals());
    facts.put("Seed", Long.toString(design.seed()));
    facts.put("Started", results.environment().started());
    return List.of(
        new Heading(2, "What was run"),
        new TableBuilder<>(design.contenders())
            .text(
                "Contender",
                info ->
                    TableEntry.of(info.name())
                        .coloured(Pen.nth(design.contenders().indexOf(info)).colour()))
            .text("Model", info -> TableEntry.of(info.model(), info.summary()))
            .text("Options", info -> orNone(options(results, info)))
            .text("Further limits", info -> orNone(common.furtherOf(info).limitsText()))
            .text("Further JVM flags", info -> orNone(common.furtherOf(info).flagsText()))
            .text(
                "Profile",
                info ->
                    info.flameGraph() == null
                        ? TableEntry.NONE
                        : TableEntry.of("flame graph").linked(info.flameGraph()))
            .build(),
        pairs("Request", "Steps", new TreeMap<>(design.workload())),
        new Heading(2, "Environment"),
        pairs("Setting", "Value", facts),
        new Heading(2, "Run it again"),
        new Code(design.command()),
        new Paragraph(
            "Or give this folder to cbench reproduce, which runs the stored scenario with the same seed and says which findings held. It asks for the scenario's file if it needs private values that were not shared."));
  }

  /** The facts that can change a result, by name. */
  public static Map<String, String> machine(Results results, CommonSettings common) {
    Environment environment = results.environment();
    var facts = new LinkedHashMap<String, String>();
    facts.put(
        "CPU",
        Objects.requireNonNullElse(environment.cpu(), "unknown")
            + English.aside(environment.arch()));
    facts.put(
        "Cores",
        environment.cores()
            + (environment.cpuQuota() == null
                ? ""
                : ", under a quota of " + Numbers.plain(environment.cpuQuota())));
    facts.put(
        "Pinning",
        environment.serverCpus().isEmpty()
            ? "none"
            : "server on CPUs "
                + environment.serverCpus()
                + ", harness on "
                + environment.harnessCpus());
    facts.put(
        SPEED,
        Numbers.fixed(environment.roundsPerMs(), 0)
            + " rounds of work per ms, calibrated to within "
            + Unit.PERCENT.format(environment.calibrationSpreadPct()));
    Environment.Hosts hosts = environment.hosts();
    if (hosts != null) {
      facts.put("Hosts", hosts.layout());
      if (hosts.generatorRoundTripUs() != null) {
        facts.put(
            "Round trip to the generator", Unit.MICROSECONDS.format(hosts.generatorRoundTripUs()));
      }
      if (hosts.backendRoundTripUs() != null) {
        facts.put(
            "Round trip to the backend", Unit.MICROSECONDS.format(hosts.backendRoundTripUs()));
      }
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

  /** Each option with the values that it took, which may follow a variable. */
  private static String options(Results results, ContenderInfo info) {
    var values = new TreeMap<String, Set<String>>();
    for (Measurement m : results.measurements()) {
      if (m.contender().equals(info.name())) {
        m.options()
            .forEach(
                (name, value) ->
                    values.computeIfAbsent(name, _ -> new LinkedHashSet<>()).add(value));
      }
    }
    return values.entrySet().stream()
        .map(option -> option.getKey() + "=" + String.join(" / ", option.getValue()))
        .collect(joining(", "));
  }

  private static Block pairs(String key, String value, Map<String, String> pairs) {
    return new TableBuilder<>(List.copyOf(pairs.entrySet()))
        .text(key, pair -> TableEntry.of(pair.getKey()))
        .text(value, pair -> TableEntry.of(pair.getValue()))
        .build();
  }

  private static TableEntry orNone(String text) {
    return text.isEmpty() ? TableEntry.NONE : TableEntry.of(text);
  }
}

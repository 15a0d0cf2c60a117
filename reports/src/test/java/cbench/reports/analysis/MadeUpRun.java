package cbench.reports.analysis;

import cbench.reports.charts.Chart;
import cbench.reports.compare.Comparison;
import cbench.reports.figures.ChartFocus;
import cbench.reports.figures.ChartSelection;
import cbench.reports.output.Report;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.ContenderInfo;
import cbench.results.Design;
import cbench.results.Environment;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.Sizing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A made-up run under construction. A name like {@code pool[threads=8]} makes a swept contender.
 */
public final class MadeUpRun {
  public static final Load REST = new Load.Rate(0.0);
  public static final Load USERS = users(64);
  private static final Pattern SWEPT = Pattern.compile("(.+)\\[(.+)=(.+)]");

  public String name = "made-up";
  public String description = "Made-up figures that exercise the report.";
  public String driver = "cbench";
  boolean complete = true;
  public String jdk = "25.0.1+8";
  public double roundsPerMs = 563_000;
  List<Integer> serverCpus = List.of(1);
  public List<String> notes = List.of();
  Map<String, String> limits = Map.of();
  public Function<String, List<String>> flags = _ -> List.of("-Xmx512m", "-XX:+UseG1GC");
  public String flameGraph;
  public LatencyTarget target;
  public Gate gate;
  public List<Sizing> sizings;
  public Map<String, Object> scenario = new LinkedHashMap<>(Map.of("name", "made-up"));
  Map<String, String> workload = Map.of("page", "1 ms CPU, 2 ms wait, 1 ms CPU");
  public final List<Measurement> measurements = new ArrayList<>();
  public final List<Failure> failures = new ArrayList<>();
  public final List<Claim> claims = new ArrayList<>();

  public static Load users(int users) {
    return new Load.Users(users);
  }

  public static Load percent(double percent) {
    return new Load.Rate(percent * 5, percent);
  }

  public static Selector of(String contender, Load load) {
    return new Selector(contender, Map.of(), load, null);
  }

  public MadeUpRun with(Consumer<MadeUpRun> change) {
    change.accept(this);
    return this;
  }

  public MadeUpRun add(Draft draft) {
    measurements.add(draft.build());
    return this;
  }

  /** Adds one round with 64 users for each value. */
  public MadeUpRun rounds(String contender, BiConsumer<Draft, Double> fill, double... values) {
    for (int i = 0; i < values.length; i++) {
      var draft = new Draft(contender, i + 1, USERS);
      draft.driver = driver;
      fill.accept(draft, values[i]);
      add(draft);
    }
    return this;
  }

  public MadeUpRun throughput(String contender, double... values) {
    return rounds(contender, (draft, value) -> draft.ok(2000, 4).throughput = value, values);
  }

  public MadeUpRun claim(
      String text, String metric, Selector subject, Selector over, Double atLeast, Double atMost) {
    claims.add(new Claim(text, metric, subject, over, atLeast, atMost));
    return this;
  }

  /** Makes it a gate of "new" against "old". */
  public void gated(double thresholdPct, String... metrics) {
    gate =
        new Gate(
            List.of(new Gate.Match("old", "new")),
            thresholdPct,
            List.of(metrics),
            300,
            20,
            List.of(),
            null,
            null);
  }

  public MeasuredRun measured() {
    return new MeasuredRun(build());
  }

  public SequencedMap<String, Chart> charts() {
    return ChartSelection.of(new ChartFocus(measured()));
  }

  /** Returns the text of the comparison on one line. */
  public String comparedWith(MadeUpRun second) {
    return Comparison.of(build(), second.build()).text("one", "two").replaceAll("\\s+", " ");
  }

  /** Returns the terminal's text on one line. */
  public String summary() {
    return new Report(build()).terminalText().replaceAll("\\s+", " ");
  }

  public Results build() {
    List<ContenderInfo> infos =
        Stream.concat(
                measurements.stream().map(Measurement::contender),
                failures.stream().map(Failure::contender))
            .distinct()
            .map(this::info)
            .toList();
    return new Results(
        Results.FORMAT,
        complete,
        scenario,
        new Design(
            name,
            description,
            1,
            3,
            workload,
            "poisson",
            driver,
            "./cbench run " + name,
            infos,
            claims,
            target,
            gate),
        new Environment(
            "0.1.0",
            "2027-01-02T09:00:00Z",
            jdk,
            "Linux 6.1",
            "aarch64",
            "Neoverse-N1",
            2,
            serverCpus,
            serverCpus.isEmpty() ? List.of() : List.of(0),
            null,
            "epoll",
            "spin",
            roundsPerMs,
            0.3,
            notes,
            null),
        measurements,
        failures,
        sizings);
  }

  private ContenderInfo info(String contender) {
    Matcher swept = SWEPT.matcher(contender);
    String family = swept.matches() ? swept.group(1) : contender;
    return new ContenderInfo(
        contender,
        family,
        swept.matches() ? Map.of(swept.group(2), swept.group(3)) : Map.of(),
        family,
        "A made-up model that hands each request to something.",
        List.of("url", "command").contains(family) ? List.of() : flags.apply(contender),
        limits,
        flameGraph);
  }
}

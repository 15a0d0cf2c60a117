package cbench.reports.advice;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.English;
import cbench.results.Sizing;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Puts one contender's simulated sizing into sentences. */
record FleetText(MeasuredRun run, String contender, Sizing.Fleet fleet, double wantedRps) {
  List<String> sentences() {
    var sentences = new ArrayList<>(List.of(size()));
    fleet.backends().stream()
        .filter(backend -> backend.needed() != null)
        .forEach(
            backend ->
                sentences.add(
                    "That holds only if %s serves %d calls at once. With the %d that it has, the target is missed."
                        .formatted(name(backend), backend.needed(), backend.connections())));
    sentences.add(next());
    sentences.add(loss());
    return sentences;
  }

  /** Returns the settings that were sized, as in "threads=21, db.pool=9". */
  String settings() {
    var settings = new ArrayList<String>();
    fleet.options().forEach((option, count) -> settings.add(option + "=" + count));
    fleet.backends().stream()
        .filter(backend -> backend.pool() != null)
        .forEach(backend -> settings.add(backend.name() + ".pool=" + backend.pool()));
    return String.join(", ", settings);
  }

  private String size() {
    return "%s needs %s of %s%s."
        .formatted(
            contender,
            Numbers.count(fleet.instances(), "instance"),
            Numbers.count(fleet.cores(), "core"),
            settings().isEmpty()
                ? ""
                : (fleet.instances() == 1 ? ", with " : ", each with ") + settings());
  }

  private String next() {
    var text =
        new StringBuilder(
            "The first limit is %s, at %s."
                .formatted(fleet.next().bottleneck(), Unit.PER_SECOND.format(fleet.next().rps())));
    fleet.backends().stream()
        .filter(backend -> backend.limitRps() != null)
        .min(Comparator.comparingDouble(backend -> requireNonNull(backend.limitRps())))
        .ifPresent(
            backend ->
                text.append(
                    " All instances share %s, which gives out at %s however many there are."
                        .formatted(
                            name(backend),
                            Unit.PER_SECOND.format(requireNonNull(backend.limitRps())))));
    List<String> unknown =
        fleet.backends().stream()
            .filter(backend -> backend.connections() == null && backend.pool() != null)
            .map(
                backend ->
                    "%s will have %s calls in progress on average, over up to %s"
                        .formatted(
                            name(backend),
                            Unit.COUNT.number(backend.calls()),
                            Numbers.count(
                                (long) requireNonNull(backend.pool()) * fleet.instances(),
                                "connection")))
            .toList();
    if (!unknown.isEmpty()) {
      text.append(
          " "
              + English.capital(English.list(unknown))
              + ". The scenario gives no 'connections' there, so that limit is not known.");
    }
    return text.toString();
  }

  private String loss() {
    Sizing.Loss loss = fleet.afterLoss();
    if (loss == null) {
      return "If that one instance is lost, nothing is served. A second would carry the whole load.";
    }
    String rate = Unit.PER_SECOND.exact(wantedRps);
    return loss.missed() == null
        ? "If one instance is lost at %s, the target is still met, with a %s of %s."
            .formatted(
                rate,
                run.targetMetric().label(),
                Unit.MILLISECONDS.format(requireNonNull(loss.latencyMs())))
        : "If one instance is lost at %s, the target is missed: %s. Run %d to survive that."
            .formatted(rate, loss.missed(), fleet.instances() + 1);
  }

  String confirmation(Sizing.Confirmation part) {
    double share = wantedRps / fleet.instances();
    String capacity = Unit.PER_SECOND.format(part.capacityRps());
    return part.cores() == fleet.cores()
        ? "This command measures one such instance. Its capacity is predicted to be about %s, and its share of the wanted rate is %s."
            .formatted(capacity, Unit.PER_SECOND.format(share))
        : "A whole instance does not fit this machine. This command measures one of %s, for which a capacity of %s is predicted."
            .formatted(Numbers.count(part.cores(), "core"), capacity);
  }

  /** The default backend is named for its key. */
  private static String name(Sizing.Backend backend) {
    return backend.name().equals("backend") ? "the backend" : "the backend " + backend.name();
  }
}

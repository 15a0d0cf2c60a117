package cbench.scenarios.read;

import cbench.scenarios.Contender;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** All the cells of a scenario, arranged once for its many claims. */
final class MeasurementIndex {
  private final List<MeasurementSpec> all = new ArrayList<>();
  private final List<Contender> contenders = new ArrayList<>();
  private final Map<String, List<MeasurementSpec>> byName = new HashMap<>();
  private final Set<String> settings = new LinkedHashSet<>();

  MeasurementIndex(List<Variant> variants) {
    for (Variant variant : variants) {
      var workload = new Workload(variant.requests());
      settings.addAll(variant.variables().keySet());
      for (Contender contender : variant.contenders()) {
        List<MeasurementSpec> own =
            variant.load().points().stream()
                .map(point -> new MeasurementSpec(variant, workload, contender, point))
                .toList();
        all.addAll(own);
        contenders.add(contender);
        settings.addAll(contender.options().keySet());
        ContenderFilter.namesOf(contender)
            .forEach(name -> byName.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(own));
      }
    }
  }

  List<MeasurementSpec> all() {
    return all;
  }

  /** Those of a contender or a family. */
  List<MeasurementSpec> of(Scalar name) {
    List<MeasurementSpec> cells = byName.get(name.value().toLowerCase(Locale.ROOT));
    if (cells == null) {
      throw ContenderFilter.unknown(name, contenders);
    }
    return cells;
  }

  /** The names of the variables, and of the options that any contender is given. */
  Set<String> settings() {
    return settings;
  }
}

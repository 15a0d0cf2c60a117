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

/** Indexes the cells of a scenario once, so that each claim finds its own quickly. */
final class CellIndex {
  private final List<CellSpec> all = new ArrayList<>();

  private final Map<String, List<CellSpec>> byName = new HashMap<>();
  private final Set<String> settings = new LinkedHashSet<>();

  CellIndex(List<Variant> variants) {
    for (Variant variant : variants) {
      var workload = new Workload(variant.requests());
      settings.addAll(variant.variables().keySet());
      for (Contender contender : variant.contenders()) {
        var own = new ArrayList<CellSpec>();
        variant
            .load()
            .points()
            .forEach(p -> own.add(new CellSpec(variant, workload, contender, p)));
        all.addAll(own);

        settings.addAll(contender.options().keySet());
        ContenderFilter.namesOf(contender)
            .forEach(name -> byName.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(own));
      }
    }
  }

  List<CellSpec> all() {
    return all;
  }

  /** Returns the cells of a contender or a family, and refuses an unknown name. */
  List<CellSpec> of(Scalar name) {
    List<CellSpec> cells = byName.get(name.value().toLowerCase(Locale.ROOT));
    if (cells == null) {
      throw ContenderFilter.unknown(name, all.stream().map(CellSpec::contender).toList());
    }
    return cells;
  }

  /** Returns the names of the variables, and of the options that any contender is given. */
  Set<String> settings() {
    return settings;
  }
}

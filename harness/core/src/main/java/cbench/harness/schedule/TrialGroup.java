package cbench.harness.schedule;

import cbench.harness.plan.Plan;
import cbench.results.Claim;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The trials that are compared with each other, and so must run on one machine. They are one round
 * of a variant, and of any other variants that a claim compares it with.
 */
public record TrialGroup(int round, Set<Map<String, String>> variants) {
  /** Returns the groups that hold these trials, in order. */
  public static List<TrialGroup> of(Plan plan, List<TrialSpec> trials) {
    var linked = new HashMap<Map<String, String>, Set<Map<String, String>>>();
    for (Claim claim : plan.claims()) {
      var group = new HashSet<Map<String, String>>();
      claim
          .sides()
          .forEach(
              side ->
                  group.addAll(linked.getOrDefault(side.variables(), Set.of(side.variables()))));
      group.forEach(variant -> linked.put(variant, group));
    }
    return trials.stream()
        .map(
            trial ->
                new TrialGroup(
                    trial.round(),
                    linked.getOrDefault(
                        trial.planned().variables(), Set.of(trial.planned().variables()))))
        .distinct()
        .toList();
  }

  public boolean holds(TrialSpec trial) {
    return trial.round() == round && variants.contains(trial.planned().variables());
  }
}

package cbench.harness.plan;

import static java.util.Objects.requireNonNull;

import cbench.harness.BadUsage;
import cbench.reports.data.Claim;
import cbench.reports.data.Load;
import cbench.scenarios.Expectation;
import cbench.scenarios.LoadPoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a scenario's expectations into claims about the load points that a plan has. */
final class Claims {
  private final List<Expectation> expectations;
  private final Map<Map<String, String>, List<Expectation.Selector>> byVariant;
  private final Map<Expectation.Selector, Load> loads = new HashMap<>();

  Claims(List<Expectation> expectations) {
    this.expectations = expectations;
    byVariant =
        expectations.stream()
            .flatMap(e -> Stream.concat(Stream.of(e.subject()), Stream.ofNullable(e.over())))
            .collect(Collectors.groupingBy(Expectation.Selector::variables));
  }

  /** Call for each variant, with what its load points come to. */
  void resolve(Map<String, String> variables, Function<LoadPoint, Load> load) {
    byVariant
        .getOrDefault(variables, List.of())
        .forEach(side -> loads.put(side, load.apply(side.point())));
  }

  /** Throws {@link BadUsage} for one that nothing measured of these entries could decide. */
  List<Claim> about(List<Entry> entries) {
    List<Claim> claims = expectations.stream().map(this::claim).toList();
    for (Claim claim : claims) {
      for (Claim.Selector side : claim.sides()) {
        if (claim.metric().startsWith("jobs.")
            && entries.stream()
                .anyMatch(
                    e ->
                        e.is(side.contender(), side.variables())
                            && !e.recipe().launch().deferred())) {
          throw new BadUsage(
              "the claim '%s' needs %s, but %s has no jobs: it works before it answers"
                  .formatted(claim.claim(), claim.metric(), side.contender()));
        }
      }
    }
    return claims;
  }

  private Claim claim(Expectation expected) {
    Expectation.Selector over = expected.over();
    return new Claim(
        expected.claim(),
        expected.metric(),
        selector(expected.subject()),
        over == null ? null : selector(over),
        expected.atLeast(),
        expected.atMost());
  }

  private Claim.Selector selector(Expectation.Selector side) {
    return new Claim.Selector(
        side.contender(), side.variables(), requireNonNull(loads.get(side)), side.request());
  }
}

package cbench.scenarios;

import cbench.api.Description;
import java.util.List;

/**
 * The names that a scenario may use.
 *
 * @param metrics those that an expectation can bound, such as {@code latency_ms.p99}
 */
public record Catalog(List<Description> models, List<String> metrics) {}

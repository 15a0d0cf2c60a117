package cbench.harness.server;

import cbench.harness.dynamic.Values;
import cbench.scenarios.Dependencies;
import cbench.scenarios.FlowPart;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * What the loads to one server share: the next unused number, and what {@code prepare} captured.
 */
final class ServerValues {
  private final LongConsumer reserve;
  private long next = 1;

  /** Variants may prepare one {@code url} in different ways. */
  private final Map<List<FlowPart>, Map<String, String>> prepared = new HashMap<>();

  /** {@code reserve} hears of the first number of each load, before it is sent. */
  ServerValues(LongConsumer reserve) {
    this.reserve = reserve;
  }

  /** Returns the values for the next load. Call {@link #used} after it. */
  Values next(long seed, Dependencies dependencies, boolean measured) {
    next = measured ? Values.blockFrom(next) : next;
    reserve.accept(next);
    return new Values(
        seed, next, dependencies.data(), prepared.getOrDefault(dependencies.prepare(), Map.of()));
  }

  void used(long numbers) {
    next += numbers;
  }

  /** Returns the lowest number that is still unused. */
  long unused() {
    return next;
  }

  void skipTo(long number) {
    next = Math.max(next, number);
  }

  /**
   * Has {@code send} send these requests and return what they capture, unless the server has had
   * them.
   */
  void prepareOnce(List<FlowPart> requests, Supplier<Map<String, String>> send) {
    if (!prepared.containsKey(requests)) {
      prepared.put(requests, send.get());
    }
  }
}

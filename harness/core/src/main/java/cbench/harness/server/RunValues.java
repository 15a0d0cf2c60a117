package cbench.harness.server;

import cbench.harness.JsonFile;
import cbench.harness.dynamic.Values;
import cbench.harness.plan.PlannedContender;
import cbench.scenarios.Contender;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives each server its {@link ServerValues}. A server that is started for a trial begins afresh,
 * whereas a {@code url} goes on through the whole run, and through a resumed one.
 */
public final class RunValues {
  /** No single load uses this many numbers. */
  private static final long RESERVED = 20 * Values.BLOCK;

  /** No request has been sent with this number or a higher one. */
  record Reserved(long upTo) {}

  private final Path file;
  private final Map<String, ServerValues> byUrl = new HashMap<>();
  private long roundStart;
  private long reservedUpTo;
  private int round;

  /** {@code logs} keeps the number from which a resumed run can go on. */
  public RunValues(Path logs) {
    file = logs.resolve("sequence.json");
    roundStart = JsonFile.read(file, Reserved.class).map(Reserved::upTo).orElse(1L);
  }

  ServerValues of(PlannedContender planned, int trialRound) {
    if (!(planned.contender() instanceof Contender.Url url)) {
      return new ServerValues(_ -> {});
    }
    if (trialRound != round) {
      // All urls start a round at the same number, even if one had a measurement repeated.
      round = trialRound;
      byUrl
          .values()
          .forEach(server -> roundStart = Math.max(roundStart, Values.blockFrom(server.unused())));
    }
    ServerValues values = byUrl.computeIfAbsent(url.url(), _ -> new ServerValues(this::reserve));
    values.skipTo(roundStart);
    return values;
  }

  private void reserve(long first) {
    long end = Values.blockFrom(first) + RESERVED;
    if (end > reservedUpTo) {
      reservedUpTo = end;
      JsonFile.write(file, new Reserved(end));
    }
  }
}

package cbench.harness.source;

import cbench.harness.BadUsage;
import cbench.harness.load.Tls;
import cbench.harness.plan.PlannedContender;
import cbench.scenarios.Contender;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the files that a {@code url} contender names for HTTPS. */
public final class Certificates {
  private Certificates() {}

  /** Throws {@link BadUsage}, with the contender's place in its scenario, if one can't be used. */
  public static Tls of(PlannedContender planned) {
    Contender.Https https = planned.contender() instanceof Contender.Url url ? url.https() : null;
    if (https == null) {
      return Tls.DEFAULT;
    }
    try {
      return Tls.read(
          false,
          https.sni(),
          file(planned, https.cacert()),
          file(planned, https.cert()),
          file(planned, https.key()));
    } catch (BadUsage e) {
      throw new BadUsage(https.origin() + ": " + e.getMessage());
    }
  }

  private static @Nullable Path file(PlannedContender planned, @Nullable String name) {
    return name == null ? null : planned.origin().folder().resolve(name);
  }
}

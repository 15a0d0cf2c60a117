package cbench.contract;

import cbench.api.Call;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Throws for certain seeds, which shows both that it ran and what it was given. */
public final class ThrowingCall implements Call {
  static final int FAILING_SEED = 13;
  static final int OUT_OF_DESCRIPTORS_SEED = 14;
  static final String CAUSE = "an unlucky seed";

  @Override
  public @Nullable Object run(int seed) throws IOException {
    if (seed == FAILING_SEED) {
      throw new IOException(CAUSE + ",\non two lines");
    }
    if (seed == OUT_OF_DESCRIPTORS_SEED) {
      throw new IOException("no template", new IOException("Too many open files"));
    }
    return null;
  }
}

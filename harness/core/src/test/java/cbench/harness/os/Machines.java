package cbench.harness.os;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Made-up machines. */
public final class Machines {
  private Machines() {}

  /** Cores numbered as on most Intel servers: first one thread of each, and then the next. */
  public static Machine.CoreClass cores(int count, int threads) {
    return new Machine.CoreClass(
        null,
        IntStream.range(0, count)
            .mapToObj(core -> IntStream.range(0, threads).mapToObj(t -> core + t * count).toList())
            .toList());
  }

  public static Machine of(Machine.CoreClass cores, boolean pinning, @Nullable Double quota) {
    return of(List.of(cores), null, pinning, quota, 64L << 30);
  }

  public static Machine of(
      List<Machine.CoreClass> classes,
      @Nullable String governor,
      boolean pinning,
      @Nullable Double quota,
      long memoryBytes) {
    return new Machine(
        "Linux", "amd64", null, classes, governor, pinning, quota, memoryBytes, 20_000, 28_000);
  }
}

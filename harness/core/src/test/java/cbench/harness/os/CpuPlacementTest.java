package cbench.harness.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CpuPlacementTest {
  private static final Machine.CoreClass FOUR_WITH_SIBLINGS = Machines.cores(4, 2);

  private static CpuPlacement byDefault(Machine machine) {
    return CpuPlacement.of(machine, CpuPlacement.defaultServerCores(machine));
  }

  @Test
  void eachOfTheServersCpusIsAPhysicalCoreOfItsOwn() {
    CpuPlacement placement = byDefault(Machines.of(FOUR_WITH_SIBLINGS, true, null));
    assertThat(placement.server()).containsExactly(7, 6);
    assertThat(placement.harness()).containsExactly(1, 0, 5, 4);
    assertThat(placement.notes()).isEmpty();
    assertThat(CpuPlacement.of(Machines.of(Machines.cores(64, 2), true, null), 2).server())
        .containsExactly(127, 126);
  }

  @Test
  void theServerDoublesUpBeforeItTakesTheHarnesssLastCore() {
    CpuPlacement placement = CpuPlacement.of(Machines.of(FOUR_WITH_SIBLINGS, true, null), 4);
    assertThat(placement.server()).containsExactly(7, 6, 5, 3);
    assertThat(placement.harness()).containsExactly(0, 4);
  }

  @Test
  void theOnlyPhysicalCoreIsSplit() {
    CpuPlacement placement = byDefault(Machines.of(Machines.cores(1, 2), true, null));
    assertThat(placement.server()).containsExactly(1);
    assertThat(placement.harness()).containsExactly(0);
    assertThat(placement.shared()).isFalse();
  }

  @Test
  void oneCpuIsSharedAndSaysSo() {
    CpuPlacement placement = byDefault(Machines.of(Machines.cores(1, 1), true, null));
    assertThat(placement.shared()).isTrue();
    assertThat(placement.accountable()).isTrue();
    assertThat(placement.notes()).singleElement().asString().contains("counted as foreign");
  }

  @Test
  void aQuotaOfTwoCoresIsSpentOnTwoPhysicalCores() {
    CpuPlacement placement = byDefault(Machines.of(FOUR_WITH_SIBLINGS, true, 2.5));
    assertThat(placement.server()).containsExactly(7);
    assertThat(placement.harness()).containsExactly(2);
    assertThat(placement.accountable()).isTrue();
  }

  @Test
  void aSmallerQuotaOrNoPinningLeavesTheSharesEmpty() {
    for (Machine machine :
        List.of(
            Machines.of(FOUR_WITH_SIBLINGS, true, 0.5),
            Machines.of(FOUR_WITH_SIBLINGS, false, null))) {
      CpuPlacement placement = byDefault(machine);
      assertThat(placement.accountable()).isFalse();
      assertThat(placement.notes()).singleElement().asString().contains("left empty");
    }
  }

  @Test
  void moreCoresThanThereAreIsRefused() {
    assertThatThrownBy(() -> CpuPlacement.of(Machines.of(FOUR_WITH_SIBLINGS, true, null), 9))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining("only 8");
  }

  @Property(seed = "1", tries = 300)
  void theServerGetsWhatItAsksForAndSharesNoCoreUnlessItMust(
      @ForAll @IntRange(min = 1, max = 128) int cores,
      @ForAll @IntRange(min = 1, max = 2) int threads,
      @ForAll @IntRange(min = 1, max = 256) int quota,
      @ForAll @IntRange(min = 1, max = 256) int wish) {
    int usable = Math.min(quota, cores * threads);
    int asked = 1 + (wish - 1) % usable;
    CpuPlacement placement =
        CpuPlacement.of(
            Machines.of(
                Machines.cores(cores, threads),
                true,
                quota < cores * threads ? (double) quota : null),
            asked);

    assertThat(placement.server()).hasSize(asked).doesNotHaveDuplicates();
    assertThat(placement.harness()).isNotEmpty();
    assertThat(placement.shared()).isEqualTo(asked == usable);
    assertThat(Stream.concat(placement.server().stream(), placement.harness().stream()).distinct())
        .hasSizeLessThanOrEqualTo(usable);
    List<Integer> physical = placement.server().stream().map(cpu -> cpu % cores).toList();
    if (asked < cores) {
      assertThat(physical).doesNotHaveDuplicates();
    }
    if (asked <= (cores - 1) * threads && asked < usable) {
      assertThat(placement.harness()).noneMatch(cpu -> physical.contains(cpu % cores));
    }
  }

  @Test
  void theTightestQuotaOfAnyAncestorCounts(@TempDir Path mount) throws IOException {
    Files.writeString(
        Files.createDirectories(mount.resolve("a/b")).resolve("cpu.max"), "max 100000\n");
    assertThat(CpuQuota.cores("0::/a/b", mount)).isInfinite();
    Files.writeString(mount.resolve("a/cpu.max"), "150000 100000\n");
    assertThat(CpuQuota.cores("0::/a/b", mount)).isEqualTo(1.5);
  }

  @Test
  void aContainerSeesItsVersionOneQuotaAtTheRoot(@TempDir Path mount) throws IOException {
    Path cpu = Files.createDirectories(mount.resolve("cpu"));
    Files.writeString(cpu.resolve("cpu.cfs_quota_us"), "50000\n");
    Files.writeString(cpu.resolve("cpu.cfs_period_us"), "100000\n");
    assertThat(CpuQuota.cores("4:cpuset:/\n3:cpu,cpuacct:/docker/abc", mount)).isEqualTo(0.5);
    Files.writeString(cpu.resolve("cpu.cfs_quota_us"), "-1\n");
    assertThat(CpuQuota.cores("3:cpu,cpuacct:/docker/abc", mount)).isInfinite();
  }
}

package cbench.harness.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PlacementTest {
  private static final List<List<Integer>> FOUR_WITH_SIBLINGS =
      List.of(List.of(0, 4), List.of(1, 5), List.of(2, 6), List.of(3, 7));

  private static Machine machine(
      List<List<Integer>> cores, boolean pinning, @Nullable Double quota) {
    return new Machine("Linux", "amd64", null, cores, pinning, quota, 1024, 28_000);
  }

  private static Placement byDefault(Machine machine) {
    return Placement.of(machine, Placement.defaultServerCores(machine));
  }

  @Test
  void siblingsStayOnOneSide() {
    Placement placement = byDefault(machine(FOUR_WITH_SIBLINGS, true, null));
    assertThat(placement.server()).containsExactlyInAnyOrder(2, 6, 3, 7);
    assertThat(placement.harness()).containsExactlyInAnyOrder(0, 4, 1, 5);
    assertThat(placement.notes()).isEmpty();
  }

  @Test
  void theHarnessLeavesTheSiblingOfAOneCoreServerAlone() {
    Placement placement = Placement.of(machine(FOUR_WITH_SIBLINGS, true, null), 1);
    assertThat(placement.server()).containsExactly(7);
    assertThat(placement.harness()).hasSize(6).doesNotContain(3);
  }

  @Test
  void theOnlyPhysicalCoreIsSplit() {
    Placement placement = byDefault(machine(List.of(List.of(0, 1)), true, null));
    assertThat(placement.server()).containsExactly(1);
    assertThat(placement.harness()).containsExactly(0);
    assertThat(placement.shared()).isFalse();
  }

  @Test
  void oneCpuIsSharedAndSaysSo() {
    Placement placement = byDefault(machine(List.of(List.of(3)), true, null));
    assertThat(placement.shared()).isTrue();
    assertThat(placement.accountable()).isTrue();
    assertThat(placement.notes()).singleElement().asString().contains("counted as foreign");
  }

  @Test
  void aQuotaOfWholeCoresIsNeverReached() {
    Placement placement = byDefault(machine(FOUR_WITH_SIBLINGS, true, 2.5));
    assertThat(placement.server().size() + placement.harness().size()).isEqualTo(2);
    assertThat(placement.accountable()).isTrue();
  }

  @Test
  void aSmallerQuotaOrNoPinningLeavesTheSharesEmpty() {
    for (Machine machine :
        List.of(machine(FOUR_WITH_SIBLINGS, true, 0.5), machine(FOUR_WITH_SIBLINGS, false, null))) {
      Placement placement = byDefault(machine);
      assertThat(placement.accountable()).isFalse();
      assertThat(placement.notes()).singleElement().asString().contains("left empty");
    }
  }

  @Test
  void moreCoresThanThereAreIsRefused() {
    assertThatThrownBy(() -> Placement.of(machine(FOUR_WITH_SIBLINGS, true, null), 9))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining("only 8");
  }

  @Test
  void theTightestQuotaOfAnyAncestorCounts(@TempDir Path mount) throws IOException {
    Files.writeString(
        Files.createDirectories(mount.resolve("a/b")).resolve("cpu.max"), "max 100000\n");
    assertThat(Quota.cores("0::/a/b", mount)).isInfinite();
    Files.writeString(mount.resolve("a/cpu.max"), "150000 100000\n");
    assertThat(Quota.cores("0::/a/b", mount)).isEqualTo(1.5);
  }

  @Test
  void aContainerSeesItsVersionOneQuotaAtTheRoot(@TempDir Path mount) throws IOException {
    Path cpu = Files.createDirectories(mount.resolve("cpu"));
    Files.writeString(cpu.resolve("cpu.cfs_quota_us"), "50000\n");
    Files.writeString(cpu.resolve("cpu.cfs_period_us"), "100000\n");
    assertThat(Quota.cores("4:cpuset:/\n3:cpu,cpuacct:/docker/abc", mount)).isEqualTo(0.5);
    Files.writeString(cpu.resolve("cpu.cfs_quota_us"), "-1\n");
    assertThat(Quota.cores("3:cpu,cpuacct:/docker/abc", mount)).isInfinite();
  }
}

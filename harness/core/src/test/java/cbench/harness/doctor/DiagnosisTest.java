package cbench.harness.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.os.Machine;
import cbench.harness.os.Machines;
import cbench.harness.supervisor.Host;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
  @Test
  void aSoundMachineHasNoProblem() {
    var machine = Machines.of(Machines.cores(2, 2), true, null);
    var found =
        new Examination(
            machine,
            4096L,
            null,
            "tsc",
            20,
            90,
            new Host.Calibration(5e5, 0.1, 0.4),
            0.3,
            0,
            "epoll",
            List.of(new Examination.Program("wrk", "ci/benchmark", "apt install wrk", true)));

    assertThat(Diagnosis.of(found)).isNotEmpty().allMatch(finding -> finding.remedy() == null);
  }

  @Test
  void everyCheckCanFailAndThenHasARemedy() {
    var machine =
        new Machine(
            "Linux",
            "amd64",
            null,
            List.of(Machines.cores(1, 2)),
            "powersave",
            false,
            0.5,
            1L << 32,
            1024,
            1000);
    var found =
        new Examination(
            machine,
            128L,
            512L,
            "hpet",
            900,
            4000,
            new Host.Calibration(5e5, 9, 18),
            30.0,
            12,
            "nio",
            List.of());

    List<Finding> findings = Diagnosis.of(found);
    assertThat(findings)
        .allSatisfy(finding -> assertThat(finding.remedy()).as(finding.topic()).isNotBlank());
    assertThat(findings)
        .extracting(Finding::value)
        .contains(
            "0.5 cores",
            "1024",
            "1000",
            "128",
            "512",
            "hpet",
            "powersave",
            "the step takes 18.0% longer");
  }
}

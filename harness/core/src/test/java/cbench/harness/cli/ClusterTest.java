package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Need;
import cbench.harness.Concurrent;
import cbench.harness.ThisMachine;
import cbench.harness.os.ProcFiles;
import cbench.results.Measurement;
import cbench.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs on a real sshd and a real Slurm. Each test has a {@code ci/cluster} of its own. */
@Concurrent
@EnabledOnOs(OS.LINUX)
@Order(Concurrent.LONG)
final class ClusterTest {
  @TempDir private Path home;
  @TempDir private Path folder;
  private Process cluster;
  private Cli cli;

  @BeforeAll
  static void needsRootAndPrograms() {
    ThisMachine.assume(
        System.getProperty("user.name").equals("root")
            && Stream.of("sshd", "slurmd", "slurmctld", "srun", "munged", "ip")
                .allMatch(name -> new Need("", List.of(name), "").find().isPresent()),
        "the cluster needs root, and: apt install openssh-server slurmctld slurmd slurm-client munge iproute2");
  }

  @BeforeEach
  void start() throws IOException {
    cli = new Cli(folder).withFlags("-Dcbench.patience=6");
    cli.withFlags("-Dcbench.launcher=" + cli.launcher()).through(home + "/head");
    cluster =
        new ProcessBuilder(ThisMachine.file("ci/cluster").toString(), home.toString())
            .redirectErrorStream(true)
            .start();
    String word = cluster.inputReader(UTF_8).readLine();
    assertThat(word).as(ProcFiles.read(home + "/cluster.log")).isEqualTo("ready");
  }

  @AfterEach
  void stop() throws Exception {
    cli.close();
    cluster.getOutputStream().close();
    cluster.waitFor();
  }

  @Test
  void rolesOnThreeHostsSurviveTheLossOfOneByResuming() throws Exception {
    cli.scenario("[reactor, virtual-threads, thread-pool]");
    var run =
        List.of(
            "run",
            "tiny.yaml",
            "--out",
            "out",
            "--ssh-option=-F" + home + "/ssh_config",
            "--server",
            "node1",
            "--backend",
            "node2",
            "--generator",
            "slurm:node3");
    Cli.Running running = cli.start(run.toArray(String[]::new));
    Cli.until(
        "a trial is saved",
        () -> {
          assertThat(running.process().isAlive()).as(Files.readString(running.err())).isTrue();
          return Files.exists(folder.resolve("out/results.json"))
              && !cli.results("out").measurements().isEmpty();
        });
    head("ip", "link", "set", "node1", "down");
    Cli.Ended cut = running.end();
    assertThat(cut.exitCode()).isEqualTo(1);
    assertThat(cut.err()).contains("node1 has been silent", "--resume");
    assertThat(cli.results("out").failures())
        .as("the network is not the contender's fault")
        .isEmpty();
    Cli.until(
        "the lost host ends its processes",
        () ->
            cluster
                .descendants()
                .noneMatch(process -> process.info().command().orElse("").endsWith("/java")));

    head("ip", "link", "set", "node1", "up");
    Cli.Ended ended =
        cli.run(Stream.concat(run.stream(), Stream.of("--resume")).toArray(String[]::new));
    Results results = cli.assertMeasured(ended, "out", 0);
    assertThat(results.measurements())
        .extracting(Measurement::contender)
        .containsOnly("reactor", "virtual-threads", "thread-pool");
    assertThat(results.measurements())
        .allMatch(m -> m.requests().ok() == 60 && m.cpu().perRequestUs() > 200);
    assertThat(results.environment().hosts().backendRoundTripUs()).isBetween(1.0, 20_000.0);
    assertThat(folder.resolve("out/report.md"))
        .content(UTF_8)
        .contains("Round trip to the generator", "generator over srun");
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file -> assertThat(file).content(ISO_8859_1).doesNotContain("node1", "10.77.0."));
    }
  }

  @Test
  void aLostNodeCostsOnlyItsOwnRound() throws Exception {
    cli.scenario("[reactor, virtual-threads]");
    String[] run = {
      "run",
      "tiny.yaml",
      "--set",
      "rounds=2",
      "--slurm",
      "--slurm-option=--exclude=node3",
      "--out",
      "out"
    };
    Cli.Running running = cli.start(run);
    running.awaitText(running.err(), "runs on node2");
    head("ip", "link", "set", "node2", "down");
    Cli.Ended cut = running.end();
    assertThat(cut.exitCode()).isEqualTo(1);
    assertThat(cut.err()).contains("is not done", "--resume");
    List<Measurement> kept = cli.results("out").measurements();
    assertThat(kept.stream().map(Measurement::round).distinct()).hasSize(1);
    assertThat(kept).extracting(Measurement::contender).containsOnly("reactor", "virtual-threads");

    Cli.Ended ended =
        cli.run("run", "--resume", "--out", "out", "--slurm", "--slurm-option=--exclude=node2");
    Results results = cli.assertMeasured(ended, "out", 0);
    assertThat(results.complete()).isTrue();
    assertThat(results.measurements())
        .startsWith(kept.toArray(Measurement[]::new))
        .extracting(Measurement::round)
        .containsOnly(1, 2);
    assertThat(results.environment().cores()).isEqualTo(ThisMachine.MACHINE.cpus().size());
  }

  @Test
  void interruptingCancelsRunningAndWaitingJobs() throws Exception {
    cli.scenario("[reactor]");
    Cli.Running running =
        cli.start(
            "run",
            "tiny.yaml",
            "--set",
            "rounds=3",
            "--set",
            "load.duration=60s",
            "--slurm",
            "--slurm-option=--nodelist=node1");
    running.awaitText(running.err(), "runs on node1");
    Cli.until(
        "jobs wait", () -> head("squeue", "--noheader", "--states=pending").lines().count() == 2);
    running.process().destroy();
    running.end();
    Cli.until(
        "the queue empties",
        () ->
            head("squeue", "--noheader", "--states=pending,running", "--nodelist=node1").isBlank()
                && head("squeue", "--noheader", "--states=pending").isBlank());
  }

  @Test
  void aStepFitsAnAllocationOfPartOfANode() throws Exception {
    String launcher = folder.resolve("cbench").toString();
    String plan =
        head(
            "salloc",
            "--nodelist=node3",
            "--ntasks=1",
            launcher,
            "run",
            "--dry-run",
            "--server=slurm:node3",
            "--remote-cbench=" + launcher);
    assertThat(plan).contains("baseline: 12 trials");
  }

  /** Runs a command on the cluster's head, and returns its output. */
  private String head(String... command) throws IOException {
    return Cli.output(folder, home + "/head", command);
  }
}

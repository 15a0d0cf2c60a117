package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.harness.Installation;
import cbench.harness.ThisMachine;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

@Concurrent
@EnabledOnOs(OS.LINUX)
@Order(Concurrent.LONG)
final class GateCommandTest {
  @TempDir private Path folder;
  private Service service;
  @AutoClose private Cli cli;

  @BeforeEach
  void commit() throws IOException {
    cli = new Cli(folder);
    service = Service.in(folder);
    service.commit();
  }

  @Test
  void theScriptFailsOnASlowerWorkingTreeAndLeavesItAsItWas() throws Exception {
    Path seenVersions = addAChangedSubmodule();
    service.cost(10);
    String before = service.git("status", "--porcelain") + service.git("worktree", "list");
    Cli.Ended ended =
        script(
            Map.of("CBENCH_AGAINST", "main", "CBENCH_THRESHOLD", "50%", "CBENCH_BUDGET", "100s"));
    assertThat(ended.exitCode()).as(ended.out() + ended.err()).isEqualTo(3);
    assertThat(folder.resolve("summary"))
        .content(UTF_8)
        .startsWith("## Regression: api against api\\@main");
    assertThat(folder.resolve("output")).hasContent("verdict=regression");
    assertThat(service.git("status", "--porcelain") + service.git("worktree", "list"))
        .isEqualTo(before);
    assertThat(seenVersions)
        .as("the baseline has its own commit of a submodule")
        .content(UTF_8)
        .contains("old", "new");
    assertThat(new Service(service.file("lib")).git("worktree", "list")).hasLineCount(1);

    List<String> firsts =
        cli.results("out").measurements().stream()
            .collect(
                Collectors.toMap(
                    Measurement::round, Measurement::contender, (first, _) -> first, TreeMap::new))
            .values()
            .stream()
            .limit(4)
            .toList();
    assertThat(firsts).containsExactlyInAnyOrder("api", "api", "api@main", "api@main");
    assertThat(cli.run("report", "out").out()).contains("Regression");
  }

  @Test
  void aShallowCloneIsDeepenedByTheScriptAndUndecidedOnlyWarns() throws Exception {
    String base = service.head();
    Files.writeString(service.file("README"), "Words");
    service.commit();
    service.git("clone", "-q", "--depth=1", service.root().toUri().toString(), "../shallow");
    service = new Service(folder.resolve("shallow"));
    cli.assertRefused(cli.run("gate", service.yaml(), "--against", base), "shallow", "git fetch");

    Cli.Ended ended =
        script(Map.of("CBENCH_AGAINST", base, "CBENCH_BUDGET", "1s", "GITHUB_ACTIONS", "true"));
    assertThat(ended.exitCode()).as(ended.err()).isZero();
    // The script is the same on both sides, but what it imports need not be.
    assertThat(ended.out()).contains("Undecided", "::warning::").doesNotContain("SAME");
    Cli.Ended strict =
        script(
            Map.of(
                "CBENCH_AGAINST",
                "HEAD",
                "CBENCH_BUDGET",
                "1s",
                "CBENCH_UNDECIDED",
                "fail",
                "CBENCH_OUT",
                "again"));
    assertThat(strict.exitCode()).isEqualTo(4);
    assertThat(strict.out()).contains("SAME CODE");
  }

  @Test
  void aRequestsMergeIsComparedWithItsFirstParent() throws Exception {
    String forkPoint = service.head();
    service.git("checkout", "-qb", "request");
    Files.writeString(service.file("ours"), "");
    service.commit();
    String request = service.head();
    service.git("checkout", "-q", "main");
    Files.writeString(service.file("theirs"), "");
    service.commit();
    String firstParent = service.head();
    service.git("merge", "-q", "--no-edit", "request");
    service.git("clone", "-q", "--depth=1", service.root().toUri().toString(), "../shallow");
    service = new Service(folder.resolve("shallow"));

    assertThat(
            script(Map.of("CBENCH", "echo", "CBENCH_AGAINST", forkPoint, "CBENCH_MERGED", request))
                .out())
        .contains("--against=" + firstParent);
    assertThat(
            script(
                    Map.of(
                        "CBENCH",
                        "echo",
                        "CBENCH_AGAINST",
                        forkPoint,
                        "CBENCH_MERGED",
                        service.head()))
                .out())
        .as("a checkout of the request's own head")
        .contains("--against=" + forkPoint);
  }

  @Test
  void theGitLabJobRunsTheIncludedRefAgainstTheMergesFirstParent() throws Exception {
    var cbench = new Service(Files.createDirectories(folder.resolve("cbench repository")));
    Path gate = Files.createDirectories(cbench.root().resolve("ci")).resolve("gate");
    Files.writeString(gate, "#!/bin/sh\necho \"included, against $CBENCH_AGAINST\"\n");
    assertThat(gate.toFile().setExecutable(true)).isTrue();
    cbench.commit();
    String included = cbench.head();
    Files.writeString(gate, "#!/bin/sh\necho later\n");
    cbench.commit();
    var template =
        (Map<?, ?>)
            new Load(LoadSettings.builder().build())
                .loadFromString(Files.readString(ThisMachine.file("ci/gitlab.yml")));
    List<?> lines = (List<?>) ((Map<?, ?>) template.get(".cbench-gate")).get("script");
    List<String> job =
        List.of("sh", "-ec", lines.stream().map(String::valueOf).collect(Collectors.joining("\n")));
    var variables =
        new HashMap<>(
            Map.of(
                "TMPDIR",
                folder.toString(),
                "CBENCH_REPOSITORY",
                cbench.root().toUri().toString(),
                "CBENCH_AGAINST",
                "fork-point",
                "CI_MERGE_REQUEST_DIFF_BASE_SHA",
                "fork-point"));

    assertThat(cli.start(job, variables).end().err()).contains("CBENCH_REF");
    variables.put("CBENCH_REF", included);
    assertThat(cli.start(job, variables).end().out()).contains("included, against fork-point");
    variables.put("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "first-parent");
    assertThat(cli.start(job, variables).end().out()).contains("included, against first-parent");
    variables.put("CBENCH_AGAINST", "chosen");
    assertThat(cli.start(job, variables).end().out()).contains("included, against chosen");
  }

  @Test
  void aNightlyGateSeesWhatSmallChangesAddUpToSinceTheLastRelease() throws Exception {
    // A median is judged only from twenty requests, which a busy machine does not serve in 200 ms.
    Path scenario = service.file("perf.yaml");
    Files.writeString(
        scenario, Files.readString(scenario).replace("duration: 200ms", "duration: 600ms"));
    service.git("tag", "v1.0");
    for (int cost : List.of(3, 6, 10)) {
      service.cost(cost);
      service.commit();
    }
    String release = service.git("describe", "--tags", "--abbrev=0").strip();

    Cli.Ended ended =
        script(
            Map.of(
                "CBENCH_AGAINST",
                release,
                "CBENCH_THRESHOLD",
                "100%",
                "CBENCH_METRIC",
                "p50",
                "CBENCH_BUDGET",
                "100s"));

    assertThat(ended.exitCode()).as(ended.out() + ended.err()).isEqualTo(3);
    assertThat(ended.out()).contains("api against api@v1.0");
    assertThat(folder.resolve("out/trackers/bencher-v0.json"))
        .content(UTF_8)
        .contains("latency-ms-p50-ratio");
  }

  @Test
  void aNewEndpointIsLeftOutOfBothSidesLoad() throws Exception {
    Files.writeString(service.file("export"), "");
    String requests = "requests=[{name: ready, http: /ready}, {name: export, http: /export}]";

    Cli.Ended ended =
        cli.run(
            "gate",
            service.yaml(),
            "--against=main",
            "--out=out",
            "--threshold=1000%",
            "--metric=cpu.per_request_us",
            "--set",
            requests);

    assertThat(ended.exitCode()).as(ended.out() + ended.err()).isZero();
    assertThat(ended.out()).contains("api@main does not know the export requests");
    assertThat(cli.results("out").measurements())
        .filteredOn(m -> m.round() > 1)
        .isNotEmpty()
        .allSatisfy(m -> assertThat(m.byRequest()).doesNotContainKey("export"));
  }

  @Test
  void anEditableInstallIsRefusedAsBothSidesWouldRunIt() throws Exception {
    ThisMachine.assume(Installation.program("python3").isPresent(), "python3 is not installed");
    Cli.output(folder, "python3", "-m", "venv", "--without-pip", "venv");
    String python = folder.resolve("venv/bin/python3").toString();
    Path site =
        Path.of(
            Cli.output(folder, python, "-c", "import site; print(site.getsitepackages()[0])")
                .strip());
    Files.writeString(
        site.resolve("__editable__.api-1.0.pth"), service.file("").toRealPath() + "\n");
    service.scenario("{name: api, command: ['" + python + "', -m, api]}");

    Cli.Ended ended = cli.run("gate", service.yaml(), "--against", "main");

    assertThat(ended.exitCode()).as(ended.err()).isEqualTo(2);
    assertThat(ended.err()).contains("would import the same code", "editable install");
  }

  @Test
  void extraQueriesAndAllocationInAJvmAreCountedAndTheMethodIsNamed() throws Exception {
    // Calls are not counted while other programs open many connections, as other tests do.
    Path isolate =
        Files.writeString(
            folder.resolve("isolate"),
            "#!/bin/sh\nexec unshare -rn sh -c 'ip link set lo up && exec \"$@\"' sh \"$@\"\n");
    assertThat(isolate.toFile().setExecutable(true)).isTrue();
    ThisMachine.assume(
        new ProcessBuilder(isolate.toString(), "true").start().waitFor() == 0,
        "no network namespace can be made");
    cli.through(isolate.toString());
    List<String> lean = Installation.command(QueryingServer.class, "-XX:TieredStopAtLevel=1");
    List<String> wasteful = Stream.concat(lean.stream(), Stream.of("wasteful")).toList();
    Files.writeString(
        folder.resolve("jvm.yaml"),
        """
      %s
      contenders: [{name: before, command: %s}, {name: after, command: %s}]
      requests: [{name: page, http: /}]
      load: {users: 2, duration: 500ms, warmup: 500ms}
      """
            .formatted(
                Cli.SHARED_CORES,
                ResultsFile.json(lean).replace('\n', ' '),
                ResultsFile.json(wasteful).replace('\n', ' ')));

    Cli.Ended ended =
        cli.run(
            "gate",
            "jvm.yaml",
            "--out",
            "out",
            "--metric",
            "outbound_calls_per_request,allocated_bytes_per_request");

    assertThat(ended.exitCode()).as(ended.out() + ended.err()).isEqualTo(3);
    assertThat(folder.resolve("out/gate.md"))
        .content(UTF_8)
        .contains("1 → 11 calls per request", "QueryingServer.waste");
    Results results = cli.results("out");
    assertThat(results.measurements())
        .filteredOn(m -> m.contender().equals("after"))
        .allSatisfy(m -> assertThat(Metric.ALLOCATED.read(m, null)).isBetween(1e6, 1.2e6));
    Gate.Profile profile = results.design().gate().profiles().getFirst();
    assertThat(profile.methods().getFirst().method()).endsWith(".waste");
    assertThat(folder.resolve("out").resolve(profile.flameGraph())).isNotEmptyFile();
  }

  @Test
  void aBuildIsNeverComparedWithItselfUnnoticed() throws Exception {
    service.scenario("{name: api, command: [node, '" + service.file("service.js") + "']}");
    assertThat(cli.run("gate", service.yaml(), "--against", "main").err())
        .contains("both sides of api would run");
    service.scenario("{name: api, url: 'http://127.0.0.1:1'}");
    assertThat(cli.run("gate", service.yaml(), "--against", "main").err())
        .contains("the same server at any revision");
    Files.writeString(
        service.file("perf.yaml"),
        "{contenders: reactor, requests: {steps: []}, load: {users: 1}}");
    assertThat(cli.run("gate", service.yaml(), "--against", "main").err())
        .contains("the same code on both sides");
  }

  @Test
  void theWorktreeIsRemovedEvenAfterKillNine() throws Exception {
    Cli.Running running = cli.start("gate", service.yaml(), "--against", "main");
    running.awaitText(running.err(), "pair 1");
    assertThat(service.git("worktree", "list")).hasLineCount(2);
    running.process().destroyForcibly();
    Cli.until("the worktree goes", () -> service.git("worktree", "list").lines().count() == 1);
  }

  @ParameterizedTest
  @CsvSource({
    "--threshold=5, with its sign",
    "--metric=cpu.idle_pct, can't be gated",
    "--budget=5, --budget",
    "--baseline=api, two contenders",
    "--against=nowhere, no commit 'nowhere'"
  })
  void aBadOptionStartsNothing(String option, String cause) throws Exception {
    cli.assertRefused(cli.run("gate", service.yaml(), option), cause);
  }

  /** Returns the file to which each trial appends the version that it finds in the submodule. */
  private Path addAChangedSubmodule() throws IOException {
    var library = new Service(Files.createDirectories(folder.resolve("library")));
    Files.writeString(library.root().resolve("version"), "old");
    library.commit();
    service.git(
        "-c", "protocol.file.allow=always", "submodule", "add", "-q", "../library", "api/lib");
    Path seen = folder.resolve("seen");
    service.scenario(
        Service.CONTENDER.replace(
            "ready:", "before: [sh, -c, 'cat lib/version >> \"$0\"', '" + seen + "'], ready:"));
    service.commit();
    Files.writeString(service.file("lib/version"), "new");
    return seen;
  }

  /** Runs {@code ci/gate} on this build of cbench. */
  private Cli.Ended script(Map<String, String> settings) throws Exception {
    var variables =
        new HashMap<>(
            Map.of(
                "CBENCH",
                cli.launcher().toString(),
                "CBENCH_OUT",
                "out",
                "GITHUB_STEP_SUMMARY",
                "summary",
                "GITHUB_OUTPUT",
                "output"));
    variables.putAll(settings);
    return cli.start(List.of(ThisMachine.file("ci/gate").toString(), service.yaml()), variables)
        .end();
  }
}

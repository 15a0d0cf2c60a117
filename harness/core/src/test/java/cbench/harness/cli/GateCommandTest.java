package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.harness.ThisMachine;
import cbench.results.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    String base = service.git("rev-parse", "HEAD").strip();
    Files.writeString(service.file("README"), "Words");
    service.commit();
    service.git("clone", "-q", "--depth=1", service.root().toUri().toString(), "../shallow");
    service = new Service(folder.resolve("shallow"));
    cli.assertRefused(cli.run("gate", service.yaml(), "--against", base), "shallow", "git fetch");

    Cli.Ended ended =
        script(Map.of("CBENCH_AGAINST", base, "CBENCH_BUDGET", "1s", "GITHUB_ACTIONS", "true"));
    assertThat(ended.exitCode()).as(ended.err()).isZero();
    assertThat(ended.out()).contains("Undecided", "SAME BUILD", "::warning::");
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

package cbench.harness.cli;

import cbench.harness.Installation;
import cbench.harness.ThisMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A user's project: a Node service with its scenario, in a folder of a git repository. */
record Service(Path root) {
  static final String TOKEN = "token-in-the-environment";
  static final String CONTENDER =
      "{name: api, command: [node, built.js], build: [cp, service.js, built.js], ready: /ready, env: {API_TOKEN: '${env:CBENCH_TEST_TOKEN}'}}";

  static Service in(Path folder) throws IOException {
    for (String program : List.of("node", "git")) {
      ThisMachine.assume(Installation.program(program).isPresent(), program + " is not installed");
    }
    var service = new Service(Files.createDirectories(folder.resolve("my project")));
    Files.createDirectories(service.file(""));
    Files.copy(Service.class.getResourceAsStream("service.js"), service.file("service.js"));
    Files.writeString(service.file(".gitignore"), "built.js\n");
    service.cost(1);
    service.scenario(CONTENDER);
    return service;
  }

  Path file(String name) {
    return root.resolve("api").resolve(name);
  }

  String yaml() {
    return file("perf.yaml").toString();
  }

  void cost(int millis) throws IOException {
    Files.writeString(file("cost"), "" + millis);
  }

  void scenario(String contenders) throws IOException {
    Files.writeString(
        file("perf.yaml"),
        """
        rounds: 1
        %s
        contenders: [%s]
        requests: [{name: home, http: {path: /, status: 200, headers: {X-Token: %s}}}]
        load: {users: 2, duration: 200ms, warmup: 0s}
        """
            .formatted(Cli.SHARED_CORES, contenders, TOKEN));
  }

  void commit() throws IOException {
    git("init", "-q", "-b", "main");
    git("config", "user.name", "test");
    git("config", "user.email", "test@example.invalid");
    git("add", ".");
    git("commit", "-qm", "Change");
  }

  String head() throws IOException {
    return git("rev-parse", "HEAD").strip();
  }

  String git(String... arguments) throws IOException {
    return Cli.output(root, "git", arguments);
  }
}

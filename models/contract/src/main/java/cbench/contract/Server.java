package cbench.contract;

import static java.util.Objects.requireNonNullElseGet;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Launch;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Script;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** A model's real process with its backend and services, launched as the harness does it. */
final class Server implements AutoCloseable {
  private static final List<String> FLAGS =
      List.of(
          // Nothing is measured here, so these flags favour a quick start.
          "-XX:TieredStopAtLevel=1",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote",
          "-XX:+UseSerialGC",
          "-XX:MetaspaceSize=128m",
          "-Xms64m",
          "-Xmx1g",
          "-Xmn16m",
          "-XX:-UsePerfData",
          "--enable-native-access=ALL-UNNAMED");

  final ModelConfig config;
  final StubBackend backend = new StubBackend();
  final ListeningProcess program;
  final Process process;

  private final List<ListeningProcess> services = new ArrayList<>();
  private final Queue<Client> clients = new ConcurrentLinkedQueue<>();

  Server(String config) throws Exception {
    this(ModelConfig.of(config), Map.of());
  }

  Server(ModelConfig config, Map<String, String> environment) throws Exception {
    this(config, List.of(), List.of(), environment);
  }

  Server(ModelConfig config, List<String> wrapper, List<String> flags) throws Exception {
    this(config, wrapper, flags, Map.of());
  }

  /** Runs {@code wrapper java flags ...}, or the model's script. */
  Server(
      ModelConfig config, List<String> wrapper, List<String> flags, Map<String, String> environment)
      throws Exception {
    this.config = config;
    var variables = new HashMap<>(environment);
    variables.put("BACKEND", backend.address());
    try {
      for (Launch.Service service : config.launch().services()) {
        services.add(ListeningProcess.service(service.script()));
        variables.put(service.variable(), services.getLast().address());
      }
      Script script =
          requireNonNullElseGet(config.launch().script(), () -> java(config, wrapper, flags));
      program = ListeningProcess.start(script, TestSupport.HOST, variables);
    } catch (Exception | AssertionError e) {
      services.forEach(ListeningProcess::close);
      backend.close();
      throw e;
    }
    process = program.process;
  }

  /** Opens a connection, which is closed with the server if not before. */
  Client connect() throws IOException {
    Client client = program.connect();
    clients.add(client);
    return client;
  }

  Reply get(String target) throws IOException {
    try (Client client = connect()) {
      return client.get(target);
    }
  }

  Client send(Request request) throws IOException {
    return connect().send(request);
  }

  int awaitExit() throws InterruptedException {
    assertThat(process.waitFor(30, TimeUnit.SECONDS)).as("the server exited").isTrue();
    return process.exitValue();
  }

  String log() throws IOException {
    return program.log();
  }

  /** Returns how many lines of the log contain {@code text}. */
  long logged(String text) throws IOException {
    return log().lines().filter(line -> line.contains(text)).count();
  }

  @Override
  public void close() throws IOException {
    if (!config.isScript()) {
      program.kill();
    }
    program.close();
    for (Client client : clients) {
      client.close();
    }
    services.forEach(ListeningProcess::close);
    backend.close();
  }

  private static Script java(ModelConfig config, List<String> wrapper, List<String> flags) {
    Launch launch = config.launch();
    var command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(FLAGS);
    command.addAll(launch.jvmFlags());
    command.addAll(List.of("-cp", classpath(launch)));
    command.addAll(flags);
    command.addAll(List.of(launch.mainClass(), config.model().describe().name(), "1"));
    config.options().values().forEach((name, value) -> command.add(name + "=" + value));
    return new Script(command, Map.of(), List.of());
  }

  /**
   * Returns the classpath of a server. In cbench's own build, that is the model's module with the
   * contract as a plug-in. In a plug-in's build, it is the classpath of the tests.
   */
  static String classpath(Launch launch) {
    String home = System.getProperty("cbench.home");
    if (home == null) {
      return System.getProperty("java.class.path");
    }
    URL plugin = Server.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(home, launch.module(), "target", "lib", "*")
        + File.pathSeparator
        + Path.of(URI.create(plugin.toString()));
  }
}

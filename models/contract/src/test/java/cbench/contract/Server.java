package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Launch;
import cbench.api.Reply;
import cbench.api.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A model's real process with its backend and services, launched as the harness does it. */
final class Server implements AutoCloseable {
  private static final List<String> FLAGS =
      List.of(
          "-XX:+UseSerialGC",
          "-Xms32m",
          "-Xmx1g",
          "-Xmn16m",
          "-XX:-UsePerfData",
          "--enable-native-access=ALL-UNNAMED");

  final Backend backend = new Backend();
  final Path folder = Files.createTempDirectory("cbench-contract");
  final Process process;
  private final Path log = Files.createTempFile("cbench-contract", ".log");
  private final int port = Programs.freePort();
  private final List<Programs.Running> services = new ArrayList<>();
  private final Queue<Client> clients = new ConcurrentLinkedQueue<>();

  Server(String setup) throws Exception {
    this(Setup.of(setup));
  }

  Server(Setup setup) throws Exception {
    this(setup, List.of(), List.of());
  }

  /** Runs {@code wrapper java flags ...}. */
  Server(Setup setup, List<String> wrapper, List<String> flags) throws Exception {
    Launch launch = setup.launch();
    var command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(FLAGS);
    command.addAll(launch.jvmFlags());
    Path lib = Path.of(System.getProperty("cbench.home"), launch.module(), "target", "lib");
    command.addAll(List.of("-cp", lib + "/*"));
    command.addAll(flags);
    command.addAll(List.of(launch.mainClass(), setup.model().describe().name(), "1"));
    setup.options().values().forEach((name, value) -> command.add(name + "=" + value));

    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(Map.of("PORT", "" + port, "BACKEND", backend.address()));
    for (Launch.Service service : launch.services()) {
      services.add(Programs.start(service, folder));
      builder.environment().put(service.variable(), services.getLast().address());
    }
    process = builder.start();
    if (!Programs.awaitPort(process, port)) {
      String output = log();
      close();
      if (output.contains("is not available on this machine")) {
        throw Programs.skipped(output);
      }
      throw new AssertionError(setup + " did not start: " + output);
    }
  }

  /** A connection that is closed with the server, if not before. */
  Client connect() throws IOException {
    var client = new Client(port);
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
    return Files.readString(log);
  }

  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    for (Client client : clients) {
      client.close();
    }
    services.forEach(Programs.Running::close);
    backend.close();
    Files.delete(log);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}

package cbench.contract;

import cbench.api.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real process that listens on loopback, in a folder of its own, run as the harness runs it. */
final class ListeningProcess implements AutoCloseable {

  final Path folder = Files.createTempDirectory("cbench-contract");
  final int port;
  final Process process;

  private final String host;
  private final Path log = Files.createTempFile("cbench-contract", ".log");

  /** Returns once the port accepts. Skips the test if a program is missing. */
  static ListeningProcess start(Script script, String host, Map<String, String> environment)
      throws IOException, InterruptedException {
    var variables = new HashMap<>(environment);
    script
        .needs()
        .forEach(need -> variables.put(need.variable(), TestSupport.find(need).toString()));
    var started = new ListeningProcess(script, host, variables);
    if (started.awaitPort()) {
      return started;
    }
    String output = started.log();
    started.close();
    if (output.contains("is not available on this machine")) {
      throw TestSupport.skipped(output);
    }
    throw new AssertionError(script.command().getFirst() + " did not start: " + output);
  }

  static ListeningProcess service(Script script) throws IOException, InterruptedException {
    return start(script, "127.0.0.1", Map.of());
  }

  private ListeningProcess(Script script, String host, Map<String, String> variables)
      throws IOException {
    this.host = host;
    try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral(host))) {
      port = socket.getLocalPort();
    }
    variables.putAll(Map.of("HOST", host, "PORT", Integer.toString(port)));
    for (Map.Entry<String, String> file : script.files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    var builder =
        new ProcessBuilder(script.command().stream().map(word -> expand(word, variables)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(variables);
    process = builder.start();
  }

  String address() {
    return host + ":" + port;
  }

  Client connect() throws IOException {
    return new Client(host, port);
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  /** Kills the process and its descendants. */
  void kill() {
    List<ProcessHandle> tree = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    tree.forEach(ProcessHandle::destroyForcibly);
  }

  /** Sends SIGTERM, kills whatever is left, and removes the process's files. */
  @Override
  public void close() {
    List<ProcessHandle> tree = process.descendants().toList();
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, 3, TimeUnit.SECONDS).join();
    kill();
    tree.forEach(ProcessHandle::destroyForcibly);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
      Files.delete(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String expand(String word, Map<String, String> variables) {
    String text = word.replace("${port}", "${PORT}");
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      text = text.replace("${" + variable.getKey() + "}", variable.getValue());
    }
    return text;
  }

  /** Returns false if the process ends, or a minute passes, before its port accepts. */
  private boolean awaitPort() throws InterruptedException {
    for (int attempt = 0; attempt < 3000 && process.isAlive(); attempt++) {
      try {
        connect().close();
        return true;
      } catch (IOException _) {
        Thread.sleep(20);
      }
    }
    return false;
  }
}

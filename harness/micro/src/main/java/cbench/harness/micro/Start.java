package cbench.harness.micro;

import cbench.harness.Installation;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Times starting something that does nothing, and waiting for it to end. */
public class Start {
  @Benchmark
  public void platformThread() throws InterruptedException {
    Thread.ofPlatform().start(() -> {}).join();
  }

  @Benchmark
  public void virtualThread() throws InterruptedException {
    Thread.ofVirtual().start(() -> {}).join();
  }

  @Benchmark
  public void process() throws IOException, InterruptedException {
    run(List.of("true"));
  }

  /** This is the least that a new worker of the fork pool costs. */
  @Benchmark
  public void jvm() throws IOException, InterruptedException {
    run(Installation.command(Empty.class));
  }

  private static void run(List<String> command) throws IOException, InterruptedException {
    int exitCode = new ProcessBuilder(command).inheritIO().start().waitFor();
    if (exitCode != 0) {
      throw new IOException(command.getFirst() + " exited with " + exitCode);
    }
  }

  static final class Empty {
    private Empty() {}

    public static void main(String[] arguments) {}
  }
}

package cbench.harness.supervisor;

import cbench.api.Xorshift;
import cbench.harness.Installation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A process whose use of the machine is known. It accepts a connection once it is under way. */
final class SampleProcess {
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
  private static final List<byte[]> HELD = new ArrayList<>();

  private SampleProcess() {}

  static List<String> command(String... arguments) {
    var command =
        new ArrayList<>(Installation.command(SampleProcess.class, "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(arguments));
    return command;
  }

  public static void main(String[] arguments) throws Exception {
    int number = Integer.parseInt(arguments[1]);
    burn(1_000_000);
    switch (arguments[0]) {
      case "half-busy" -> {
        listen();
        // The kernel's tick is on the same clock, so this keeps a fixed phase to it.
        for (long next = System.nanoTime() / 4_000_000 * 4_000_000 + number * 1000L;
            ;
            next += 4_000_000) {
          while (System.nanoTime() < next) {
            LockSupport.parkNanos(next - System.nanoTime());
          }
          burn(2_000_000);
        }
      }
      case "hold" -> {
        var block = new byte[number * 1_000_000];
        Arrays.fill(block, (byte) 1);
        HELD.add(block);
        listen();
      }
      case "parent-of-holder" -> new ProcessBuilder(command("hold", arguments[1])).start();
      case "burn" -> {
        burn(number * 1_000_000L);
        return;
      }
      case "burn-in-thread-and-child" -> {
        listen().accept();
        Thread.sleep(300);
        Thread.ofPlatform().start(() -> burn(number * 1_000_000L)).join();
        new ProcessBuilder(command("burn", arguments[1])).start().waitFor();
        System.out.println("done");
        Files.createFile(Path.of(arguments[2]));
      }
      case "collect" -> {
        for (int i = 0; i < number; i++) {
          HELD.add(new byte[16]);
        }
        Thread sleeper = Thread.ofPlatform().start(LockSupport::park);
        ServerSocket listener = listen();
        listener.accept();
        listener.accept();
        LockSupport.unpark(sleeper);
        for (int i = 0; i < 8; i++) {
          System.gc();
        }
        Files.createFile(Path.of(arguments[2]));
      }
      case "heat" -> {
        ServerSocket listener = listen();
        listener.accept();
        listener.accept();
        System.out.println(heat(Xorshift.run(1, number), number));
        return;
      }
      default -> throw new IllegalArgumentException(arguments[0]);
    }
    Thread.sleep(60_000);
  }

  private static final List<ServerSocket> LISTENING = new ArrayList<>();

  private static ServerSocket listen() throws IOException {
    LISTENING.add(
        new ServerSocket(
            Integer.parseInt(System.getenv("PORT")), 50, InetAddress.getLoopbackAddress()));
    return LISTENING.getLast();
  }

  private static int heat(int state, int rounds) {
    int x = state;
    for (int i = 0; i < rounds; i++) {
      x = 31 * x + i;
    }
    return x;
  }

  private static void burn(long nanos) {
    for (long end = CLOCK.getCurrentThreadCpuTime() + nanos;
        CLOCK.getCurrentThreadCpuTime() < end; ) {
      Thread.onSpinWait();
    }
  }
}

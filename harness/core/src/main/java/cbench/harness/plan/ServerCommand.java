package cbench.harness.plan;

import cbench.api.Launch;
import cbench.api.Options;
import cbench.harness.Installation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command line of a model's server. */
public final class ServerCommand {
  private static final String COLLECTOR = "-XX:+UseSerialGC";

  /** The same for every contender. The JVM would otherwise choose by cores and memory. */
  private static final List<String> COMMON =
      List.of(
          COLLECTOR,
          "-Xms32m",
          "-Xmx1g",
          "-Xmn16m",
          "-XX:-UsePerfData",
          "--enable-native-access=ALL-UNNAMED");

  private ServerCommand() {}

  /** A user who chooses a collector or a heap size gets the JVM's own sizing of generations. */
  public static List<String> flags(Launch launch, List<String> own) {
    boolean collector = own.stream().anyMatch(flag -> flag.matches("-XX:\\+Use\\w+GC"));
    boolean heap = own.stream().anyMatch(flag -> flag.matches("-Xm[sxn].*"));
    Stream<String> common =
        COMMON.stream()
            .filter(flag -> !(collector && (flag.equals(COLLECTOR) || flag.startsWith("-Xmn"))))
            .filter(flag -> !(heap && flag.startsWith("-Xm")));
    return Stream.of(common, launch.jvmFlags().stream(), own.stream())
        .flatMap(flags -> flags)
        .toList();
  }

  public static List<String> of(
      String model, Options options, Launch launch, @Nullable String javaHome, List<String> flags) {
    var command = new ArrayList<String>();
    command.add(Installation.java(javaHome).toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", Installation.classpath(launch.module()), launch.mainClass()));
    command.addAll(List.of(model, "" + options.cores()));
    options.values().forEach((name, value) -> command.add(name + "=" + value));
    return command;
  }
}

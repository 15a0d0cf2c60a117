package cbench.harness.supervisor;

import cbench.api.Launch;
import cbench.api.Need;
import cbench.harness.Installation;
import cbench.harness.os.ProcFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a contender requires of the server's host.
 *
 * @param java a JDK's home; null for the one that runs cbench
 * @param module the module on whose classpath it runs; empty for none
 * @param files the files that must be there, under the same paths
 */
public record HostRequirements(
    List<Need> needs, @Nullable String java, String module, List<String> files) {
  /** The release that the models are compiled for. */
  private static final int OLDEST_JDK = 25;

  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d{1,4})");

  /** Returns the programs that a server and its services run. */
  public static List<Need> needs(Launch launch, List<Launch.Service> services) {
    return Stream.concat(
            Stream.ofNullable(launch.script()), services.stream().map(Launch.Service::script))
        .flatMap(script -> script.needs().stream())
        .toList();
  }

  /**
   * Says what this machine lacks, in words that follow the contender's name. Returns null if it
   * lacks nothing, and then the module has been built.
   */
  public @Nullable String lack() {
    for (Need need : needs) {
      if (need.find().isEmpty()) {
        return missing(need);
      }
    }
    String jdkLack = jdkLack();
    if (jdkLack != null) {
      return jdkLack;
    }
    for (String file : files) {
      if (!Files.exists(Path.of(file))) {
        return "needs " + file + " under that same path on the server's host";
      }
    }
    if (!module.isEmpty()) {
      Installation.classpath(module);
    }
    return null;
  }

  /** Like {@link #lack}, but checks only the JDK, and builds and starts nothing. */
  public @Nullable String jdkLack() {
    Path program = Installation.java(java);
    if (!Files.isExecutable(program)) {
      return "needs a JDK, and there is no bin/java in " + java + "; 'java' takes a JDK's home";
    }
    if (java == null || module.isEmpty()) {
      return null;
    }
    Matcher version =
        VERSION.matcher(ProcFiles.read(program.resolveSibling("../release").toString()));
    boolean stated = version.find();
    if (stated && Integer.parseInt(version.group(1)) >= OLDEST_JDK) {
      return null;
    }
    String found =
        stated ? "is JDK " + version.group(1) : "has no 'release' file that gives its version";
    return "is a model, which needs JDK %d or newer, but %s %s; only a 'command' can run on an older JDK"
        .formatted(OLDEST_JDK, java, found);
  }

  static String missing(Need need) {
    return "needs %s, which is not on the PATH; install it: %s"
        .formatted(need.names().getFirst(), need.install());
  }
}

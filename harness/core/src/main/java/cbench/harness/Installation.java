package cbench.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds cbench's own jars, and starts JVMs on them. */
public final class Installation {
  /**
   * This property holds further flags for the harness's own JVMs, which pass it on. Tests that time
   * nothing use it to start those sooner.
   */
  private static final String MORE_FLAGS = "cbench.flags";

  private static final Set<String> BUILT = ConcurrentHashMap.newKeySet();

  private Installation() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  /**
   * Returns a module's classpath. In a source checkout, it first builds one that is out of date.
   */
  public static String classpath(String module) {
    String script = System.getProperty("cbench.build");
    if (script != null && BUILT.add(module)) {
      build(script, module);
    }
    return jars(Path.of(System.getProperty("cbench.home")), module) + File.separator + "*";
  }

  /** Returns the source checkout that this runs from, or nothing in a release. */
  public static Optional<Path> checkout() {
    return Optional.ofNullable(System.getProperty("cbench.build"))
        .map(script -> Path.of(script).resolve("../..").normalize());
  }

  /** Returns the folder in which {@code ci/build} puts a module's jars in that checkout. */
  public static Path built(Path checkout, String module) {
    return jars(checkout.resolve("target/dist"), module);
  }

  private static Path jars(Path home, String module) {
    return home.resolve(module).resolve("target/lib");
  }

  /**
   * Returns the {@code java} program of the JDK at {@code home}, or of this JDK if that is null.
   */
  public static Path java(@Nullable String home) {
    String folder = home == null ? System.getProperty("java.home") : home;
    String user = Matcher.quoteReplacement(System.getProperty("user.home"));
    return Path.of(folder.replaceFirst("^~(?=/)", user), "bin", "java").toAbsolutePath();
  }

  /** Returns a command that runs {@code main} on this JDK, with its warnings kept off stdout. */
  public static List<String> command(String classpath, String main, List<String> flags) {
    var command = new ArrayList<String>();
    command.add(java(null).toString());
    command.addAll(
        List.of(
            "-Xlog:disable",
            "-Xlog:all=warning:stderr",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow"));
    String more = System.getProperty(MORE_FLAGS);
    if (more != null) {
      command.add("-D" + MORE_FLAGS + "=" + more);
      command.addAll(List.of(more.split(" ", 0)));
    }
    command.addAll(flags);
    command.addAll(List.of("-cp", classpath, main));
    return command;
  }

  /** Returns a command that runs a main class of the harness itself. */
  public static List<String> command(Class<?> main, String... flags) {
    return command(System.getProperty("java.class.path"), main.getName(), List.of(flags));
  }

  /** Prepares a process without the variables that would add JVM flags unseen. */
  public static ProcessBuilder child(List<String> command) {
    var builder = new ProcessBuilder(command);
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return builder;
  }

  /** Finds the program that a shell would run for {@code name}. */
  public static Optional<Path> program(String name) {
    return program(name, System.getenv().getOrDefault("PATH", ""));
  }

  public static Optional<Path> program(String name, String path) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(path)
        .map(folder -> Path.of(folder).resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static void build(String script, String module) {
    try {
      if (new ProcessBuilder(script, module).inheritIO().start().onExit().join().exitValue() != 0) {
        throw new CannotMeasure("could not build " + module);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

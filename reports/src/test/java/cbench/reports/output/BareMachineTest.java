package cbench.reports.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.reports.analysis.SampleRuns;
import cbench.results.store.ResultsFile;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Draws in JVMs of their own, since fonts and the locale are fixed once per process. */
@Tag("process")
class BareMachineTest {
  @TempDir Path dir;

  /** With a folder, draws its report. Without, measures text in a system font. */
  public static void main(String[] args) {
    if (args.length == 0) {
      System.out.println(
          new Font(Font.SANS_SERIF, Font.PLAIN, 12)
              .getStringBounds("text", new FontRenderContext(null, false, false)));
    } else {
      Path folder = Path.of(args[0]);
      ResultsFile.write(folder, ResultsFile.read(folder));
      System.exit(new Report(ResultsFile.read(folder)).write(folder).size());
    }
  }

  private int withoutFonts(String language, String... args) throws Exception {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.awt.headless=true",
                "-Duser.home=" + dir,
                "-Duser.language=" + language,
                "-Dfile.encoding=ISO-8859-1",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName()));
    command.addAll(List.of(args));
    var builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("log").toFile());
    builder
        .environment()
        .put(
            "FONTCONFIG_FILE",
            Files.writeString(dir.resolve("fonts.conf"), "<fontconfig/>").toString());
    return builder.start().waitFor();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withNoFontsAndInGermanEveryFileIsTheSame() throws Exception {
    assumeTrue(withoutFonts("en") != 0, "this JDK finds fonts without fontconfig");

    Path here = dir.resolve("here");
    Path there = dir.resolve("there");
    ResultsFile.write(here, SampleRuns.baseline(2, 1).build());
    ResultsFile.write(there, ResultsFile.read(here));
    new Report(ResultsFile.read(here)).write(here);
    assertThat(withoutFonts("de", there.toString())).isZero();
    assertThat(dir.resolve("log")).isEmptyFile();
    try (Stream<Path> files = Files.walk(here)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(16)
          .allSatisfy(
              file ->
                  assertThat(there.resolve(here.relativize(file))).hasSameBinaryContentAs(file));
    }
  }
}

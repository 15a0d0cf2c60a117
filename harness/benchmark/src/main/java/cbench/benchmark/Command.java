package cbench.benchmark;

import cbench.api.Units;
import cbench.harness.CannotMeasure;
import cbench.results.Load;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A tool that takes wrk's options and prints its median. */
record Command(Site site, String name, List<String> program, Pattern median) implements Client {
  static Command ours(Site site) {
    return new Command(
        site,
        "cbench",
        site.cbench("load", "--json"),
        Pattern.compile("\"p50\": (?<number>[\\d.E-]+)(?<unit>)"));
  }

  static Command wrk(Site site, String name) {
    return new Command(
        site,
        name,
        List.of(name, "--latency"),
        Pattern.compile("\\s50(?:\\.000)?%\\s+(?<number>[\\d.]+)(?<unit>\\w+)"));
  }

  @Override
  public Load start(Reference server, int rate, int connections, int seconds) throws IOException {
    var command = new ArrayList<>(program);
    // wrk2 spends its first ten seconds calibrating, and then starts its figures afresh.
    command.addAll(
        List.of(
            "-t1",
            "-c" + connections,
            "-d" + (name.equals("wrk2") ? seconds + 10 : seconds) + "s"));
    if (rate > 0) {
      command.add("-R" + rate);
    }
    command.add(server.url());
    Path out = Files.createTempFile(site.folder(), name + "-", ".txt");
    Process process = site.onClientCore(() -> Site.start(command, out));
    return new Load(process.toHandle(), process.onExit().thenApply(_ -> read(out)));
  }

  double medianMicros(String output) {
    Matcher figure = median.matcher(output);
    if (!figure.find()) {
      throw new CannotMeasure(name + " printed no median");
    }
    String unit = figure.group("unit").isEmpty() ? "ms" : figure.group("unit");
    return Double.parseDouble(figure.group("number")) * Units.nanos("1" + unit) / 1e3;
  }

  private double read(Path out) {
    try {
      return medianMicros(Files.readString(out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

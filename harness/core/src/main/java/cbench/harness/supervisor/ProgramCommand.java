package cbench.harness.supervisor;

import cbench.api.Need;
import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program's command and variables, with its port and the installed programs filled in. */
record ProgramCommand(List<String> command, Map<String, String> environment) {
  private static final Pattern PLACE = Pattern.compile("\\$\\{(\\w+)}");

  static ProgramCommand of(Host.Program program, int port) {
    var known = new HashMap<>(Map.of("HOST", program.address(), "PORT", "" + port));
    for (Need need : program.script().needs()) {
      Path found =
          need.find().orElseThrow(() -> new CannotMeasure("it " + HostRequirements.missing(need)));
      known.put(need.variable(), found.toString());
    }
    var environment = new HashMap<>(known);
    program
        .environment()
        .forEach((name, value) -> environment.put(name, value.replace("${port}", "" + port)));
    known.put("port", "" + port);
    Function<MatchResult, String> fill =
        place -> Matcher.quoteReplacement(known.getOrDefault(place.group(1), place.group()));
    var command = new ArrayList<>(program.script().command());
    command.replaceAll(word -> PLACE.matcher(word).replaceAll(fill));
    // The JDK would look on this process's PATH.
    String path = environment.get("PATH");
    if (path != null && !command.getFirst().contains("/")) {
      Installation.program(command.getFirst(), path)
          .ifPresent(found -> command.set(0, found.toString()));
    }
    return new ProgramCommand(command, environment);
  }
}

package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.scenarios.Scenario;
import cbench.scenarios.expand.ScenarioSource;
import cbench.scenarios.expand.Setting;
import java.io.Console;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A results folder may be anyone's, so what it would run or reach needs the user's agreement. */
final class Consent {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private static final Set<String> POWERFUL_KEYS =
      Set.of(
          "command",
          "build",
          "before",
          "env",
          "jvm",
          "java",
          "url",
          "cacert",
          "cert",
          "key",
          "sni",
          "http",
          "sql",
          "call",
          "postgres",
          "setup");

  private Consent() {}

  /** Throws {@link BadUsage} unless the stored scenario is harmless or the user agrees to it. */
  static void obtain(Scenario scenario, boolean yes) {
    obtain(powers(scenario), yes);
  }

  /** Loading a plug-in runs its code, so this comes before the scenario can be read. */
  static void obtainForPlugins(List<Path> jars, boolean yes) {
    obtain(jars.stream().map(jar -> "loads the plug-in " + jar).toList(), yes);
  }

  private static void obtain(List<String> powers, boolean yes) {
    if (powers.isEmpty()) {
      return;
    }
    System.err.println(
        "That run names the following, which can run any code or reach another host:");
    powers.forEach(power -> System.err.println("  " + visible(power)));
    if (!yes && !agrees()) {
      throw new BadUsage("nothing was run; if you trust all of the above, add --yes");
    }
  }

  /** Text that cannot move the cursor, or hide a part of itself. */
  static String visible(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
  }

  /** Values are listed as written, since a terminal is often a CI log. */
  private static List<String> powers(Scenario scenario) {
    var powers = new LinkedHashSet<String>();
    scenario.secrets().keySet().forEach(name -> powers.add("reads your variable " + name));
    for (List<Setting> variant : new ScenarioSource(scenario).variedSettings()) {
      var lists = new LinkedHashMap<String, List<String>>();
      variant.stream()
          .filter(Consent::isPower)
          .forEach(
              setting ->
                  lists
                      .computeIfAbsent(
                          setting.key().replaceFirst("\\.\\d+$", ""), _ -> new ArrayList<>())
                      .add(setting.text()));
      lists.forEach((key, words) -> powers.add(key + ": " + CommandText.of(words, List.of())));
    }
    return List.copyOf(powers);
  }

  /** An option whose value has a colon may be an address. */
  private static boolean isPower(Setting setting) {
    return !Collections.disjoint(setting.path(), POWERFUL_KEYS)
        || (setting.path().getFirst().equals("contenders")
            && !setting.path().getLast().equals("name")
            && setting.text().contains(":"));
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal.
  private static boolean agrees() {
    Console console = System.console();
    String answer =
        console != null && console.isTerminal() ? console.readLine("Run it? [y/N] ") : null;
    return answer != null && answer.strip().matches("(?i)y|yes");
  }
}

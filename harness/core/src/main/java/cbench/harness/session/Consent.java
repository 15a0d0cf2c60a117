package cbench.harness.session;

import cbench.harness.BadUsage;
import cbench.harness.plan.ServerSetup;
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
public final class Consent {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private static final Set<String> RISKY_KEYS =
      Set.of(
          "command",
          "build",
          "before",
          "after",
          "data",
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
  public static void obtain(Scenario scenario, boolean yes) {
    obtain(risks(scenario), yes);
  }

  /** Loading a plug-in runs its code, so this comes before the scenario can be read. */
  public static void obtainForPlugins(List<Path> jars, boolean yes) {
    obtain(jars.stream().map(jar -> "loads the plug-in " + jar).toList(), yes);
  }

  private static void obtain(List<String> risks, boolean yes) {
    if (risks.isEmpty()) {
      return;
    }
    System.err.println(
        "That run names the following, which can run any code or reach another host:");
    risks.forEach(risk -> System.err.println("  " + visible(risk)));
    if (!yes && !agrees()) {
      throw new BadUsage("nothing was run; if you trust all of the above, add --yes");
    }
  }

  /** Spells out the characters that could move the cursor, or hide a part of the text. */
  public static String visible(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
  }

  /** Lists what needs consent. Variables are not expanded, since a terminal is often a CI log. */
  private static List<String> risks(Scenario scenario) {
    var risks = new LinkedHashSet<String>();
    scenario.secrets().keySet().forEach(name -> risks.add("reads your variable " + name));
    for (List<Setting> variant : new ScenarioSource(scenario).variedSettings()) {
      var lists = new LinkedHashMap<String, List<String>>();
      variant.stream()
          .filter(Consent::isRisk)
          .forEach(
              setting ->
                  lists
                      .computeIfAbsent(
                          setting.key().replaceFirst("\\.\\d+$", ""), _ -> new ArrayList<>())
                      .add(setting.text()));
      lists.forEach((key, words) -> risks.add(key + ": " + CommandText.of(words, List.of())));
    }
    return List.copyOf(risks);
  }

  private static boolean isRisk(Setting setting) {
    return !Collections.disjoint(setting.path(), RISKY_KEYS)
        || (setting.path().getFirst().equals("contenders")
            && !setting.path().getLast().equals("name")
            && ServerSetup.mayBeAddress(setting.text()));
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal.
  private static boolean agrees() {
    Console console = System.console();
    String answer =
        console != null && console.isTerminal() ? console.readLine("Run it? [y/N] ") : null;
    return answer != null && answer.strip().matches("(?i)y|yes");
  }
}

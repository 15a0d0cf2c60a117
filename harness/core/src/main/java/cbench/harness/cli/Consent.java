package cbench.harness.cli;

import static java.util.stream.Collectors.joining;

import cbench.harness.BadUsage;
import cbench.harness.plan.Recipe;
import cbench.harness.run.Privacy;
import cbench.scenarios.Contender;
import cbench.scenarios.Dependencies;
import cbench.scenarios.Http;
import cbench.scenarios.Outside;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.io.Console;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A results folder may be anyone's, so what it would run or reach needs the user's agreement. */
final class Consent {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Consent() {}

  /**
   * Throws {@link BadUsage} unless the stored scenario is harmless or the user agrees to it.
   *
   * @param remedy how to supply a value that was not stored
   */
  static void obtain(Scenario scenario, boolean yes, String remedy) {
    List<String> powers =
        powers(scenario).stream().map(power -> unexpanded(power, scenario)).toList();
    List<String> hidden = powers.stream().filter(Privacy::hidden).toList();
    if (!hidden.isEmpty()) {
      throw new BadUsage(
          "secrets and hosts are not stored, so these can't be replayed:\n"
              + lines(hidden)
              + "To supply them, "
              + remedy);
    }
    if (powers.isEmpty()) {
      return;
    }
    System.err.print(
        "That run names the following, which can run any code or reach another host:\n"
            + lines(powers));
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

  private static List<String> powers(Scenario scenario) {
    var powers = new LinkedHashSet<String>();
    scenario.secrets().keySet().forEach(name -> powers.add("reads your variable " + name));
    for (Variant variant : scenario.variants()) {
      Dependencies dependencies = variant.dependencies();
      Stream.ofNullable(dependencies.postgres()).forEach(url -> powers.add("connects to " + url));
      Stream.concat(dependencies.setup().stream(), dependencies.statements().stream())
          .forEach(sql -> powers.add("SQL: " + sql));
      dependencies.calls().forEach(name -> powers.add("calls " + name));
      for (RequestKind request : variant.requests()) {
        Http http = request.http();
        if (http != null) {
          powers.add(
              "sends "
                  + http.method()
                  + " "
                  + http.path()
                  + (http.headers().isEmpty() ? "" : " " + http.headers())
                  + (http.body() == null ? "" : " " + http.body()));
        }
      }
      for (Contender contender : variant.contenders()) {
        outside(contender).forEach(power -> powers.add(contender.name() + ": " + power));
        contender.jvm().forEach(flag -> powers.add(contender.name() + ": JVM flag " + flag));
        if (contender.java() != null) {
          powers.add(contender.name() + ": the JDK in " + contender.java());
        }
        Recipe.addresses(contender.options())
            .forEach(address -> powers.add(contender.name() + ": connects to " + address));
      }
    }
    return List.copyOf(powers);
  }

  private static List<String> outside(Contender contender) {
    Outside outside = contender.outside();
    if (outside == null) {
      return List.of();
    }
    var powers = new ArrayList<String>();
    Stream.ofNullable(outside.url()).forEach(url -> powers.add("sends load to " + url));
    Stream.of(outside.build(), outside.before(), outside.command())
        .filter(words -> !words.isEmpty())
        .forEach(words -> powers.add("runs, in this folder, " + CommandText.of(words, List.of())));
    outside.env().forEach((name, value) -> powers.add("sets " + name + "=" + value));
    return powers;
  }

  /** A terminal is often a CI log. */
  private static String unexpanded(String power, Scenario scenario) {
    String text = power;
    for (Map.Entry<String, String> secret : scenario.secrets().entrySet()) {
      text =
          secret.getValue().isEmpty()
              ? text
              : text.replace(secret.getValue(), "${env:" + secret.getKey() + "}");
    }
    return text;
  }

  private static String lines(List<String> powers) {
    return powers.stream().map(power -> "  " + visible(power) + "\n").collect(joining());
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal.
  private static boolean agrees() {
    Console console = System.console();
    String answer =
        console != null && console.isTerminal() ? console.readLine("Run it? [y/N] ") : null;
    return answer != null && answer.strip().matches("(?i)y|yes");
  }
}

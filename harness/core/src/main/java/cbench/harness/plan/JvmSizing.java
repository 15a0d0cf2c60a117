package cbench.harness.plan;

import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Options;
import cbench.api.Step;
import cbench.scenarios.Contender;
import cbench.scenarios.RequestKind;
import java.util.List;

/**
 * The collector and the heap that every JVM server of a run gets. They are stated, since a JVM
 * would otherwise choose by the cores that it is pinned to and by the machine's memory.
 */
enum JvmSizing {
  /**
   * The built-in models allocate next to nothing. A small heap is soon all in use, so that a short
   * window holds no page faults, and memory shows what the model itself needs.
   */
  SMALL("-XX:+UseSerialGC", "-Xms32m", "-Xmx1g", "-Xmn16m"),

  /**
   * The collector and the first heap that a JVM chooses on a server with 16 GB. It sizes the
   * generations itself, within the same limit of 1 GB.
   */
  STOCK("-XX:+UseG1GC", "-Xms256m", "-Xmx1g");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> flags;

  JvmSizing(String... flags) {
    this.flags = List.of(flags);
  }

  /** Chooses the stock sizing if a framework, a plug-in, a call or an alloc takes part. */
  static JvmSizing of(
      List<Contender> contenders, List<RequestKind> requests, ModelRegistry models) {
    return requests.stream()
                .anyMatch(kind -> kind.uses(Step.Kind.CALL) || kind.uses(Step.Kind.ALLOC))
            || contenders.stream().anyMatch(contender -> runsOthersCode(contender, models))
        ? STOCK
        : SMALL;
  }

  /** A user who chooses a collector or a heap size gets the JVM's own sizing of generations. */
  List<String> flagsBeside(List<String> own) {
    boolean collector = own.stream().anyMatch(JvmSizing::isCollector);
    boolean heap =
        own.stream()
            .anyMatch(
                flag -> flag.matches("-Xm[sxn].*|-XX:(Max|Initial)(HeapSize|RAMPercentage)=.*"));
    return flags.stream()
        .filter(flag -> !(collector && (isCollector(flag) || flag.startsWith("-Xmn"))))
        .filter(flag -> !(heap && flag.startsWith("-Xm")))
        .toList();
  }

  private static boolean isCollector(String flag) {
    return flag.matches("-XX:\\+Use\\w+GC");
  }

  private static boolean runsOthersCode(Contender contender, ModelRegistry models) {
    if (!(contender instanceof Contender.OfModel)) {
      return false;
    }
    Model model = models.named(contender.model());
    Launch launch =
        ServerSetup.launch(contender, model, Options.of(model.describe(), contender.options(), 1));
    boolean plugin =
        !ModelRegistry.class.getClassLoader().equals(model.getClass().getClassLoader());
    return launch.script() == null && (plugin || !launch.module().equals(Launch.DEFAULT.module()));
  }
}

package cbench.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.channel.RoleProcess;
import cbench.harness.supervisor.Host;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data flows one way, from scenario to report. */
final class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("cbench");

  /** Every package, in order. Each may use only those before it, so there are no cycles. */
  private static final List<String> ORDER =
      List.of(
          """
    api
    runtime runtime.sql runtime.steps runtime.server
    models.calls models.options models.queue models models.frameworks models.external
    results results.metrics results.store
    scenarios scenarios.yaml scenarios.keys scenarios.expand scenarios.read scenarios.schema
    reports.stats reports.page reports.charts reports.analysis reports.gate reports.text
    reports.advice reports.figures reports.output reports.compare
    harness harness.channel harness.os harness.probe harness.supervisor
    harness.io harness.work harness.data harness.dynamic harness.load harness.generator harness.backend
          harness.plan harness.assess harness.schedule.search harness.schedule
    harness.source harness.server harness.warmup harness.trial
    harness.simulation harness.predict harness.traces harness.importing
    harness.rig harness.remote harness.run harness.slurm harness.doctor harness.session harness.cli
    """
              .split("\\s+", 0));

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    assertThat(SOURCE.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrder(packages(ORDER));
    for (int i = 0; i < ORDER.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage("cbench." + ORDER.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(ORDER.subList(i + 1, ORDER.size())))
          .check(SOURCE);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "results.. scenarios.. reports.. harness.., runtime.. models..",
    "reports.., scenarios..",
    "harness.io harness.work harness.load harness.generator harness.backend, reports.."
  })
  void somePackagesAreKeptApart(String users, String forbidden) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of(users.split(" ", 0))))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(List.of(forbidden.split(" ", 0))))
        .check(SOURCE);
  }

  private static String[] packages(List<String> names) {
    return names.stream().map("cbench."::concat).toArray(String[]::new);
  }

  @Test
  void theApiNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("cbench.api")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("cbench.api", "java..", "org.jspecify..", "")
        .check(SOURCE);
  }

  @Test
  void decisionsTouchNoProcessFileOrSocket() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "cbench.harness.plan",
            "cbench.harness.schedule..",
            "cbench.harness.assess",
            "cbench.harness.simulation",
            "cbench.harness.predict")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            ProcessBuilder.class, Files.class, Socket.class, RoleProcess.class, Host.class)
        .check(SOURCE);
  }
}

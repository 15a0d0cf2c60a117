package cbench.harness;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import cbench.harness.channel.RoleProcess;
import cbench.harness.host.Host;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.Socket;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data flows one way, from scenario to report. */
final class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("cbench");

  @ParameterizedTest
  @CsvSource({
    "api, scenarios runtime models reports harness",
    "runtime, scenarios models reports harness",
    "models, scenarios reports harness",
    "scenarios, runtime models reports harness",
    "reports, runtime models scenarios harness",
    // The harness knows a model only by what it says of itself.
    "harness, runtime models"
  })
  void modulesDependOneWay(String module, String forbidden) {
    String[] packages =
        Stream.of(forbidden.split(" ", 0))
            .map(name -> "cbench." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("cbench." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(SOURCE);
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
  void planningTouchesNoProcessFileOrSocket() {
    noClasses()
        .that()
        .resideInAPackage("cbench.harness.plan")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            ProcessBuilder.class, Files.class, Socket.class, RoleProcess.class, Host.class)
        .check(SOURCE);
  }

  @Test
  void theHarnessHasNoCycles() {
    slices().matching("cbench.harness.(*)..").should().beFreeOfCycles().check(SOURCE);
  }
}

package tagjoin.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** This module is the one that sees all others. */
class PackagesTest {
  private static final JavaClasses classes =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPaths(modules().map(module -> module.resolve("target/classes")).toList());

  private static Stream<Path> modules() {
    return Stream.of(
            "core/common",
            "core/storage",
            "core/data",
            "core/spec",
            "core/formats",
            "core/plan",
            "core/runtime",
            "ingest",
            "join-job",
            "validate",
            "report",
            "pipeline",
            "api",
            "oozie-action",
            "oozie",
            "cli")
        .map(module -> Path.of("..", module));
  }

  @Test
  void commandAndOozieActionRunJobsOnlyThroughTheApi() {
    assertThat(classes.containPackage("tagjoin.action")).isTrue();

    // Cleaning up and guessing a key run no job.
    noClasses()
        .that()
        .resideInAnyPackage("tagjoin.cli..", "tagjoin.action..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "tagjoin.pipeline..",
                    "tagjoin.ingest..",
                    "tagjoin.join..",
                    "tagjoin.validate..")
                .and(resideOutsideOfPackages("tagjoin.pipeline.clean", "tagjoin.pipeline.keys")))
        .orShould()
        .callMethodWhere(target(name("run")).and(target(owner(simpleName("Engine")))))
        .check(classes);
  }

  @Test
  void apiShowsOnlyTypesOfJavaAndItsOwn() {
    List<String> shown =
        classes.stream()
            .filter(
                type ->
                    List.of("tagjoin.api", "tagjoin.report").contains(type.getPackageName())
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .map(type -> type.getBaseComponentType().getPackageName())
            .distinct()
            .toList();

    assertThat(shown)
        .contains("tagjoin.report")
        .allMatch(name -> name.matches("java\\..*|tagjoin\\.(api|report)"));
  }

  @Test
  void onlyTheCommandExitsPrintsOrAsksForACollection() {
    noClasses()
        .that()
        .resideOutsideOfPackage("tagjoin.cli..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethodWhere(
            target(nameMatching("exit|halt|gc|addShutdownHook"))
                .and(target(owner(nameMatching("java.lang.(System|Runtime)")))))
        .check(classes);
  }

  @Test
  void noPackageDependsOnOneThatDependsOnIt() {
    assertThat(classes.containPackage("tagjoin.ingest.csv")).isTrue();
    SlicesRuleDefinition.slices().matching("tagjoin.(**)").should().beFreeOfCycles().check(classes);
  }
}

package tagjoin.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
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
            "core/catalog",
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

  /** Hadoop, Oozie and the launcher start some classes by their names. */
  @Test
  void classIsPublicOnlyIfAnotherPackageNeedsIt() throws IOException {
    // The compiler copies a constant, so only the source shows that its class is used.
    StringBuilder sources = new StringBuilder();
    for (Path source :
        sourcesIn(Stream.concat(modules(), Stream.of(Path.of("../system-tests"))), "src")) {
      sources.append(StringUtils.substringBefore(Files.readString(source), "{"));
    }
    Set<String> needed =
        Pattern.compile("import (?:static )?(tagjoin[a-z.]+[A-Z]\\w*)")
            .matcher(sources)
            .results()
            .map(found -> found.group(1))
            .collect(toCollection(HashSet::new));
    classes.forEach(
        user ->
            user.getDirectDependenciesFromSelf().stream()
                .map(use -> use.getTargetClass().getBaseComponentType())
                .filter(used -> !used.getPackageName().equals(user.getPackageName()))
                .forEach(used -> needed.add(StringUtils.substringBefore(used.getName(), "$"))));
    // What a needed class shows in its public members must be public too.
    classes.stream()
        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
        .flatMap(type -> type.getMembers().stream())
        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
        .forEach(
            member ->
                member.getAllInvolvedRawTypes().stream()
                    .map(type -> StringUtils.substringBefore(type.getName(), "$"))
                    .filter(name -> !member.getOwner().getName().startsWith(name))
                    .forEach(needed::add));

    assertThat(
            classes.stream()
                .filter(
                    type ->
                        type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaClass::getName)
                .filter(
                    name ->
                        !needed.contains(name)
                            && !name.matches(
                                "tagjoin\\.api\\..*|.*(Mapper|Reducer|\\.Main|WarmUp|Completion|OozieAction)")))
        .isEmpty();
  }

  @Test
  void everyPackageSaysWhatItIsFor() {
    assertThat(sourcesIn(modules(), "src/main").stream().map(Path::getParent).distinct())
        .isNotEmpty()
        .allMatch(folder -> Files.exists(folder.resolve("package-info.java")));
  }

  private static List<Path> sourcesIn(Stream<Path> modules, String folder) {
    return modules
        .flatMap(
            module ->
                FileUtils.listFiles(module.resolve(folder).toFile(), new String[] {"java"}, true)
                    .stream())
        .map(File::toPath)
        .toList();
  }

  @Test
  void noPackageDependsOnOneThatDependsOnIt() {
    assertThat(classes.containPackage("tagjoin.ingest.csv")).isTrue();
    SlicesRuleDefinition.slices().matching("tagjoin.(**)").should().beFreeOfCycles().check(classes);
  }
}

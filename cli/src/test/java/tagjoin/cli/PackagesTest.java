package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import org.junit.jupiter.api.Test;

/** This module is the one that sees all others. */
class PackagesTest {
  @Test
  void noPackageDependsOnOneThatDependsOnIt() {
    var classes =
        new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("tagjoin");

    assertThat(classes.containPackage("tagjoin.ingest.csv")).isTrue();
    SlicesRuleDefinition.slices().matching("tagjoin.(**)").should().beFreeOfCycles().check(classes);
  }
}

package io.nightjar.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds what each module may use. Tasks on a cluster load only {@code runtime} and {@code stages}.
 */
class ModuleArrowsTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.nightjar");

  @ParameterizedTest(name = "{0} is for {1}")
  @CsvSource({
    "io.nightjar.stages, stages compiler scheduler cli it",
    "io.nightjar.catalog, catalog compiler scheduler cli it",
    "io.nightjar.compiler, compiler scheduler cli it",
    "io.nightjar.scheduler, scheduler cli it",
    "io.nightjar.cli, cli it",
    "io.nightjar.it, it",
    "org.apache.hadoop.mapreduce, stages devcluster it",
    "org.apache.hadoop.mapred, stages devcluster it",
    "org.apache.calcite, compiler",
    "org.antlr, compiler",
    "org.apache.curator, scheduler devcluster it",
    "org.apache.zookeeper, scheduler devcluster it"
  })
  void onlySomeModulesUse(String used, String modules) {
    String[] users =
        Arrays.stream(modules.split(" ", -1))
            .map(name -> "io.nightjar." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used + "..")
        .check(CLASSES);
  }
}

package io.nightjar.compiler.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.nightjar.catalog.Catalog;
import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.CatalogOverlay;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.FileListing;
import io.nightjar.compiler.parse.Limits;
import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.compiler.plan.Resources;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementCompilerTest {
  private final CatalogOverlay catalog = new CatalogOverlay(Catalog.EMPTY);
  private final Configuration configuration = new Configuration();

  @TempDir Path directory;

  private String root() {
    return "file:" + directory;
  }

  private StatementCompiler compiler() {
    configuration.set(Locations.WORKING_DIRECTORY, root() + "/work");
    return new StatementCompiler(
        catalog, configuration, root() + "/warehouse", new Resources(2, 64 << 20, 8 << 20));
  }

  private static Script script(String text) {
    return Script.parse(text, Map.of(), Map.of("day", "2026-03-01", "odd", "../x'; --"), Map.of());
  }

  /** Compiles each statement, applies only its catalog changes, and gives the last command. */
  private Command compile(String text) throws IOException {
    Command command = Command.NOTHING;
    for (ScriptStatement statement : script(text).statements()) {
      command =
          compiler().compile(statement, Session.DEFAULT, null, new FileListing(configuration));
      if (command instanceof Command.Publish publish) {
        for (CatalogChange change : publish.changes()) {
          catalog.apply(change);
        }
      }
    }
    return command;
  }

  private Command.Publish publish(String text) throws IOException {
    return (Command.Publish) compile(text);
  }

  private Definition definition(String name) throws IOException {
    return catalog.find(new CatalogKey("default", name)).orElseThrow();
  }

  @Test
  void aPartitionNamedInFullIsAPlainWriteToItsDirectory() throws IOException {
    Command.Publish publish =
        publish(
            "CREATE DATABASE d; CREATE TABLE d.t (a INT) PARTITIONED BY (day DATE, s STRING); INSERT OVERWRITE d.t PARTITION (s = :odd, day = :day) SELECT 1");
    assertThat(publish.writes())
        .singleElement()
        .satisfies(
            write -> {
              assertThat(write.location())
                  .isEqualTo(root() + "/warehouse/d.db/t/day=2026-03-01/s=..%2Fx%27; --");
              assertThat(write.mode()).isEqualTo(Write.Mode.OVERWRITE);
              assertThat(write.partitioned()).isNull();
            });
    assertThat(
            publish("INSERT INTO d.t PARTITION (day = :day, s) SELECT 1, 'x'")
                .writes()
                .get(0)
                .partitioned())
        .isNotNull();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void onlyWhatAManagedTableOwnsGoesToTheTrash() throws IOException {
    compile(
        "CREATE TABLE m (a INT) PARTITIONED BY (p INT); ALTER TABLE m ADD PARTITION (p = 1) PARTITION (p = 2) LOCATION '/elsewhere'; CREATE EXTERNAL TABLE e (a INT); CREATE TABLE turned (a INT)");
    assertThat(publish("ALTER TABLE m DROP PARTITION (p > 0)").directories())
        .containsExactly(new DirectoryChange.Trash(root() + "/warehouse/m/p=1"));
    assertThat(publish("DROP TABLE m").directories())
        .containsExactly(new DirectoryChange.Trash(root() + "/warehouse/m"));
    assertThat(publish("DROP TABLE e").directories()).isEmpty();
    assertThat(
            publish("ALTER TABLE turned SET TBLPROPERTIES ('EXTERNAL' = 'TRUE'); DROP TABLE turned")
                .directories())
        .isEmpty();
  }

  @Test
  void aNewTableDoesNotTakeOverFiles() throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve("warehouse/t")).resolve("old"), "x");
    assertThatThrownBy(() -> compile("CREATE TABLE t (a INT)"))
        .hasMessageContaining("already holds files");
  }

  @Test
  void theLastQueryCanGoToADirectory() throws IOException {
    Command command =
        compiler()
            .compile(
                script("SELECT 1 AS a").statements().get(0),
                Session.DEFAULT,
                new OutputDirectory("out/../rows", FormatSpec.of("avro"), false),
                new FileListing(configuration));
    assertThat(((Command.Publish) command).writes())
        .extracting(Write::location, Write::mode)
        .containsExactly(tuple(root() + "/work/rows", Write.Mode.CREATE));
  }

  @Test
  void showCreateTableMakesTheSameDefinitionAgain() throws IOException {
    for (String create :
        List.of(
            "CREATE TABLE t (`a b` STRUCT<`x y`: MAP<STRING, INT>> COMMENT 'it\\'s', c CHAR(2) NOT NULL DEFAULT 'x') COMMENT '\\\\' PARTITIONED BY (p DATE) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' LOCATION '/t' TBLPROPERTIES (k = 1)",
            "CREATE TABLE t (a INT) USING csv OPTIONS (header true)",
            "CREATE VIEW t (x COMMENT 'c') AS SELECT 1 + 1")) {
      Command.PrintRows shown = (Command.PrintRows) compile(create + "; SHOW CREATE TABLE t");
      Definition first = definition("t");
      catalog.apply(new CatalogChange.Remove(first.key()));
      compile(String.valueOf(shown.rows().get(0).get(0)));
      assertThat(definition("t")).isEqualTo(first);
      catalog.apply(new CatalogChange.Remove(first.key()));
    }
  }

  @Test
  void secretsAreNotShown() throws IOException {
    assertThat(((Command.PrintRows) compile("SET fs.s3a.secret.key=hidden; SET")).rows().toString())
        .contains("fs.s3a.secret.key")
        .doesNotContain("hidden");
  }

  @Test
  void explainingAStatementPublishesNothing() throws IOException {
    assertThat(((Command.PrintPlan) compile("EXPLAIN CREATE TABLE t AS SELECT 1 AS a")).lines())
        .startsWith("Write default.t")
        .endsWith("Create the definition of default.t");
  }

  @Test
  void checkListsEveryFaultOnceAndChangesNothing() throws IOException {
    List<String> faults =
        compiler()
            .check(
                script(
                    """
        CREATE TABLE a AS SELECT 1 AS n;
        SELECT m FROM a;
        CREATE TABLE b AS SELECT nosuch(n) FROM a;
        CREATE VIEW c AS SELECT * FROM b;
        SELECT * FROM c;
        ADD JAR x.jar;
        INSERT OVERWRITE DIRECTORY 'later' USING parquet TABLE a;
        CREATE TEMPORARY VIEW later USING parquet OPTIONS (path 'later');
        SELECT n FROM later;
        DROP TABLE a;
        SELECT * FROM a"""));
    assertThat(faults)
        .map(fault -> fault.substring(0, fault.indexOf(',')))
        .containsExactly("line 2", "line 3", "line 6", "line 11");
    assertThat(catalog.tables("default")).isEmpty();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void refusesViewsNestedPastTheLimit() {
    String views =
        IntStream.rangeClosed(1, Limits.VIEW_NESTING)
            .mapToObj(level -> "CREATE TEMP VIEW v" + level + " AS TABLE v" + (level - 1) + ";")
            .collect(Collectors.joining());
    assertThatThrownBy(() -> compile("CREATE TEMP VIEW v0 AS SELECT 1 AS a;" + views))
        .hasMessageContaining("nested more than 100");
  }
}

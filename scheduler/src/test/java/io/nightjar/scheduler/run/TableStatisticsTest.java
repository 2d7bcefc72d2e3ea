package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableStatisticsTest extends OnMachine {
  /**
   * Half of k is 7 and the rest unique; a quarter of n is NULL; a tenth of square is below 16e6.
   */
  private static final String ROWS =
      " SELECT if(id % 2 = 0, 7, 100 + id) AS k, if(id % 4 = 0, NULL, id % 10) AS n, id * id AS square FROM range(40000)";

  private void assertScan(String query, double rows) throws IOException {
    Estimates.assertRows(machine, query, "scan", rows);
  }

  private String statistics(String table) throws IOException {
    return machine.sql("DESCRIBE EXTENDED " + table).stream()
        .filter(row -> row.contains("Statistics,"))
        .findFirst()
        .orElse("");
  }

  private List<Path> storedFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(machine.path("state"))) {
      return paths.filter(path -> path.endsWith("summaries")).toList();
    }
  }

  @Test
  void aWriteGathersWhatEstimatesAndDescribeThenUse() throws IOException {
    machine.sql("CREATE TABLE t USING parquet AS" + ROWS);
    assertThat(statistics("t")).contains(" bytes, 40000 rows\"");
    assertThat(machine.sql("DESCRIBE EXTENDED t n"))
        .contains("min,0", "max,9", "num_nulls,10000", "distinct_count,10");
    assertScan("SELECT * FROM t WHERE k = 7", 20_000);
    assertScan("SELECT * FROM t WHERE k <> 7", 20_000);
    assertScan("SELECT * FROM t WHERE k > 7", 20_000);
    assertScan("SELECT * FROM t WHERE k IN (101, 103, 105)", 3);
    assertScan("SELECT * FROM t WHERE square < 16000000", 4_000);
    assertScan("SELECT * FROM t WHERE square BETWEEN 100000000 AND 400000000", 10_000);
  }

  @Test
  void appendsAddUpAndAnOverwriteStartsAnew() throws IOException {
    machine.sql(
        "CREATE TABLE t (id BIGINT) USING parquet;"
            + "INSERT INTO t SELECT id % 5 FROM range(33000);".repeat(10));
    assertThat(statistics("t")).contains(" bytes, 330000 rows\"");
    machine.sql("INSERT INTO t VALUES (1)");
    assertThat(statistics("t")).contains("330000 rows in 10 of 11 files");
    machine.sql("INSERT OVERWRITE t SELECT id FROM range(35000)");
    assertThat(statistics("t")).contains(" bytes, 35000 rows\"");
  }

  @Test
  void eachPartitionHasItsOwn() throws IOException {
    machine.sql(
        """
        CREATE TABLE t (k BIGINT, day STRING) USING parquet PARTITIONED BY (day);
        INSERT INTO t SELECT 1, 'a/b' FROM range(40000);
        INSERT INTO t PARTITION (day = 'c') SELECT 2 + id FROM range(60000)""");
    assertThat(statistics("t PARTITION (day = 'a/b')")).contains(" 40000 rows");
    assertThat(statistics("t")).contains(" 100000 rows");
    assertScan("SELECT * FROM t WHERE k = 1", 40_000);
    assertScan("SELECT * FROM t WHERE k = 5 AND day = 'c'", 1);
  }

  @Test
  void theyFollowARenameAndGoWithTheTable() throws IOException {
    machine.sql("CREATE TABLE t USING parquet AS" + ROWS + "; ALTER TABLE t RENAME TO u");
    assertThat(statistics("u")).contains(" 40000 rows");
    machine.sql("DROP TABLE u");
    assertThat(storedFiles()).isEmpty();
  }

  @Test
  void smallTablesAndPlainDirectoriesGatherNothing() throws IOException {
    machine.sql(
        "CREATE TABLE t USING parquet AS SELECT 1 AS a; INSERT OVERWRITE DIRECTORY '${dir}/out' USING parquet"
            + ROWS);
    assertThat(storedFiles()).isEmpty();
    assertThat(statistics("t")).isEmpty();
  }

  @Test
  void theyTakeEffectOnlyWithTheirFiles() throws IOException {
    machine.sql("CREATE TABLE t USING parquet AS" + ROWS);
    String overwrite = "INSERT OVERWRITE t SELECT id, id, id FROM range(50000)";
    killAt("commit", "PUBLISHED", "r", overwrite);
    assertThat(statistics("t")).contains(" 40000 rows\"");
    machine.submit("r", overwrite).succeeded();
    assertThat(statistics("t")).contains(" 50000 rows\"");
  }

  @Test
  void analyzeReadsForeignFilesAndTheirChangeIsNoticed() throws IOException {
    String skewed = "1\n".repeat(900) + "2\n".repeat(100);
    machine.write("in/a.csv", skewed);
    machine.sql(
        "CREATE TABLE t (k INT) USING csv LOCATION '${dir}/in'; ANALYZE TABLE t COMPUTE STATISTICS NOSCAN");
    assertThat(statistics("t")).isEmpty();
    machine.sql("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS k");
    assertThat(machine.tree("in")).containsOnlyKeys("a.csv");
    assertThat(statistics("t")).contains("2000 bytes, 1000 rows");
    assertThat(machine.sql("DESCRIBE EXTENDED t k"))
        .contains("frequent_values,\"[1: 90.0%, 2: 10.0%]\"");
    assertScan("SELECT * FROM t WHERE k = 2", 100);

    machine.write("in/a.csv", "2\n".repeat(300));
    assertThat(statistics("t")).contains("stale");
    assertScan("SELECT * FROM t WHERE k = 2", 300);
    machine.sql("ANALYZE TABLES COMPUTE STATISTICS");
    assertThat(statistics("t")).contains("600 bytes, 300 rows");
  }

  @Test
  void analyzeTakesThePartitionsThatItNames() throws IOException {
    machine.sql(
        """
        CREATE TABLE t (k BIGINT) PARTITIONED BY (day INT, hour INT) STORED AS PARQUET;
        INSERT INTO t SELECT id, id % 2, nullif(id % 3, 0) FROM range(60);
        ANALYZE TABLE t PARTITION (day = 1, hour) COMPUTE STATISTICS FOR COLUMNS""");
    assertThat(statistics("t")).contains("30 rows in 3 of 6 files");
    assertThat(statistics("t PARTITION (day = 1, hour = 2)")).contains(" 10 rows");
    machine.sql("ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS");
    assertThat(machine.sql("DESCRIBE EXTENDED t k"))
        .contains("min,0", "max,59", "distinct_count,60");
    assertThat(
            machine
                .submit("a", "ANALYZE TABLE t PARTITION (day = 9, hour = 9) COMPUTE STATISTICS")
                .failedWith(1))
        .contains("no such partition");
    assertThat(
            machine
                .submit("b", "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS nothing")
                .failedWith(1))
        .contains("nothing");
  }

  @Test
  void aDamagedSummaryIsPassedOver() throws IOException {
    machine.sql("CREATE TABLE t USING parquet AS" + ROWS);
    Files.writeString(storedFiles().get(0), "NJST and then nonsense");
    assertScan("SELECT * FROM t", 40_000);
    assertThat(statistics("t")).isEmpty();
  }

  @Test
  void aDeclaredRowCountIsObeyedAndChangesNoAnswer() throws IOException {
    machine.sql(
        "CREATE TABLE t USING parquet TBLPROPERTIES ('numRows' = '100000') AS SELECT id, id % 10 AS n FROM range(100)");
    assertScan("SELECT * FROM t", 100_000);
    Estimates.assertRows(machine, "SELECT DISTINCT n FROM t", "distinct", 10);
    assertThat(machine.sql("SELECT count(*) FROM t")).containsExactly("100");
    machine.sql("ALTER TABLE t SET TBLPROPERTIES ('numRows' = '-1')");
    assertScan("SELECT * FROM t", 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "json"})
  void aHotKeyOfForeignFilesIsFoundBySampling(String format) throws IOException {
    machine.sql(
        "INSERT OVERWRITE DIRECTORY '${dir}/in' USING "
            + format
            + " SELECT if(id < 20000, id, 7) AS k, id AS even FROM range(40000)");
    String join =
        "SET nightjar.broadcast.max=0; SET nightjar.task.slots=3; EXPLAIN SELECT k, id FROM "
            + format
            + ".`${dir}/in` LEFT JOIN range(30000) ON id = ";
    assertThat(machine.sql(join + "k")).anyMatch(line -> line.contains("spreading hot keys: 1"));
    assertThat(machine.sql(join + "even")).noneMatch(line -> line.contains("hot keys"));
  }

  @Test
  void aHotComputedKeyIsSeenBetweenStages() throws IOException {
    String settings = "SET nightjar.broadcast.max=0; SET nightjar.task.slots=3;";
    String query =
        "SELECT count(b.id) FROM (SELECT least(max(id), 30000) AS k FROM range(60000) GROUP BY id * 2) a LEFT JOIN range(40000) b ON k = b.id";
    assertThat(machine.sql(settings + "EXPLAIN " + query))
        .noneMatch(line -> line.contains("hot keys"));
    assertThat(machine.sql(settings + "EXPLAIN ANALYZE " + query))
        .anyMatch(line -> line.contains("spreading hot keys: 1"));
    assertThat(machine.sql(settings + query)).containsExactly("60000");
  }
}

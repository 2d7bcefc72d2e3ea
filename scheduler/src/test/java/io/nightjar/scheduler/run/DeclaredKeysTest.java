package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredKeysTest extends OnMachine {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "k INT PRIMARY KEY",
        "k INT CONSTRAINT u UNIQUE NOT ENFORCED RELY",
        "k INT, CONSTRAINT p PRIMARY KEY (K) DISABLE NOVALIDATE"
      })
  void aJoinOnAKeyIsEstimatedAtItsOtherSideAndAnsweredInFull(String columns) throws IOException {
    machine.sql(
        "CREATE TABLE plain USING parquet AS SELECT int(id % 2) AS k FROM range(100); CREATE TABLE keyed ("
            + columns
            + ") USING parquet; INSERT INTO keyed SELECT * FROM plain");
    Estimates.assertRows(machine, "SELECT * FROM plain a JOIN plain b USING (k)", "join", 5000);
    Estimates.assertRows(machine, "SELECT * FROM plain JOIN keyed USING (k)", "join", 100);
    assertThat(machine.sql("SELECT count(*) FROM plain JOIN keyed USING (k)"))
        .containsExactly("5000");
  }

  @Test
  void aCompoundKeyCountsOnlyWhenAllOfItIsJoined() throws IOException {
    machine.sql(
        """
        CREATE TABLE keyed (a BIGINT, b BIGINT, PRIMARY KEY (a, b)) USING parquet;
        INSERT INTO keyed SELECT id % 2, id % 5 FROM range(1000);
        CREATE TABLE few USING parquet AS SELECT * FROM keyed LIMIT 20""");
    Estimates.assertRows(machine, "SELECT * FROM few JOIN keyed USING (a, b)", "join", 20);
    Estimates.assertRows(machine, "SELECT * FROM few JOIN keyed USING (a)", "join", 10_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k BIGINT REFERENCES parent",
        "k BIGINT, FOREIGN KEY (k) REFERENCES default.parent (id) DISABLE NOVALIDATE"
      })
  void everyRowOfAForeignKeyIsExpectedToMatch(String columns) throws IOException {
    machine.sql(
        "CREATE TABLE parent (id BIGINT PRIMARY KEY) USING parquet; INSERT INTO parent SELECT * FROM range(10);"
            + ("CREATE TABLE child ("
                + columns
                + ") USING parquet; INSERT INTO child SELECT * FROM range(500)"));
    Estimates.assertRows(machine, "SELECT * FROM child JOIN parent ON k = id", "join", 500);
    assertThat(machine.sql("SELECT count(*) FROM child JOIN parent ON k = id"))
        .containsExactly("10");
  }

  @Test
  void keysSurviveAlterationsAndAreShown() throws IOException {
    assertThat(
            String.join(
                "\n",
                machine.sql(
                    """
                    CREATE TABLE t (a INT UNIQUE, b INT REFERENCES other (c), day INT, PRIMARY KEY (b, day)) USING parquet PARTITIONED BY (day);
                    INSERT INTO t VALUES (1, 2, 3); ALTER TABLE t ADD COLUMNS (e INT); ALTER TABLE t RENAME TO u;
                    SHOW CREATE TABLE u""")))
        .contains(
            "UNIQUE (a)", "FOREIGN KEY (b) REFERENCES default.other (c)", "PRIMARY KEY (b, day)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a INT, PRIMARY KEY (nothing) | nothing",
        "a INT PRIMARY KEY, b INT PRIMARY KEY | one primary key",
        "a INT REFERENCES p (x, y) | as many columns"
      })
  void aKeyThatMakesNoSenseIsRefused(String columns, String message) throws IOException {
    assertThat(machine.submit("r", "CREATE TABLE t (" + columns + ")").failedWith(1))
        .contains(message);
  }
}

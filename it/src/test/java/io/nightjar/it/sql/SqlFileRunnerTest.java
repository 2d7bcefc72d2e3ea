package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlFileRunnerTest {
  @TempDir Path work;

  @Test
  void blamesExactlyTheStatementsThatAreWrong() throws IOException {
    SqlFile file =
        write(
            """
            CREATE TEMPORARY VIEW two AS SELECT * FROM VALUES (1), (2) t(n);
            SELECT n FROM two ORDER BY n;
            ----
            [2]
            [1]

            SELEC 1;
            SELECT n, n FROM two;
            ---- unordered
            [2,2]
            [1,1]

            SELECT missing FROM two;
            ---- error
            missing

            SELECT n FROM two;
            ---- error

            SELECT 1 / (n - 1) FROM two;
            SELECT n FROM two;
            """);
    assertThat(new SqlFileRunner(file, Variant.DEFAULT, work).faults())
        .map(fault -> fault.substring(0, fault.indexOf(' ')))
        .containsExactly("a.test:2:", "a.test:7:", "a.test:17:", "a.test:20:", "a.test:21:");
  }

  @Test
  void fillsInRowsButNotDepartures() throws IOException {
    SqlFile file = write("SELECT a;\n----\n[0]\n\nSELECT b;\n---- own\n[5]\n\nSELECT c;\n");
    List<List<String>> answers =
        List.of(List.of("{\"a\":1.50}", "{\"a\":null}"), List.of("!no b"), List.of("!no c"));
    assertThat(FillExpected.fill(file, answers))
        .singleElement()
        .asString()
        .endsWith(":9: Spark fails: no c");
    assertThat(file.path())
        .hasContent("SELECT a;\n----\n[1.50]\n[null]\n\nSELECT b;\n---- own\n[5]\n\nSELECT c;\n");
  }

  private SqlFile write(String text) throws IOException {
    return SqlFile.read(Files.writeString(work.resolve("a.test"), text));
  }
}

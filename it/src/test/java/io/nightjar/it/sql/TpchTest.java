package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import io.nightjar.it.peer.DuckDb;
import io.nightjar.it.peer.RowMatcher;
import io.nightjar.it.tpch.TpchData;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 TPC-H queries, as the data generator's jar has them, against DuckDB. */
class TpchTest {
  @TempDir static Path tables;
  @TempDir Path work;

  private static TpchData data() {
    return new TpchData(tables, 0.01);
  }

  @BeforeAll
  static void generate() throws IOException, SQLException {
    data().generate();
  }

  static Stream<Arguments> queries() {
    return Variant.times(IntStream.rangeClosed(1, 22).boxed());
  }

  @ParameterizedTest(name = "Q{0} {1}")
  @MethodSource("queries")
  void givesDuckDbsRows(int number, Variant variant) throws IOException, SQLException {
    String query =
        Resources.toString(
                Resources.getResource(TpchTable.class, "queries/q" + number + ".sql"),
                StandardCharsets.UTF_8)
            // Spark's dialect has no typed literal for decimals.
            .replaceAll("decimal '([0-9.]+)'", "$1")
            // A lasting view may not read temporary ones.
            .replace("REPLACE VIEW", "REPLACE TEMPORARY VIEW");
    List<String> expected;
    try (Connection connection = DuckDb.connect()) {
      expected =
          DuckDb.query(connection, String.join(";\n", data().withDuckDbViews(List.of(query))))
              .stream()
              .map(JsonNode::toString)
              .toList();
    }
    Outcome outcome =
        Outcome.run(work, variant, "-e", String.join(";\n", data().withViews(List.of(query))));
    assertThat(outcome.status()).as(outcome.describe()).isZero();
    assertThat(RowMatcher.ROUNDED.difference(outcome.rows(), expected)).isEmpty();
  }
}

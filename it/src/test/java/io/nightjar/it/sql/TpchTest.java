package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.RowMatcher;
import io.nightjar.it.tpch.TpchData;
import io.nightjar.it.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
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
    return Variant.times(IntStream.rangeClosed(1, TpchQueries.COUNT).boxed());
  }

  @ParameterizedTest(name = "Q{0} {1}")
  @MethodSource("queries")
  void givesDuckDbsRows(int number, Variant variant) throws IOException, SQLException {
    String query = TpchQueries.text(number);
    List<String> expected = TpchQueries.duckDbRows(data(), query);
    Outcome outcome =
        Outcome.run(work, variant, "-e", String.join(";\n", data().withViews(List.of(query))));
    assertThat(outcome.status()).as(outcome.describe()).isZero();
    assertThat(RowMatcher.ROUNDED.difference(outcome.rows(), expected)).isEmpty();
  }
}

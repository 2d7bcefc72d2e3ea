package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nightjar.it.peer.DuckDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random queries against DuckDB. {@code -Dseeds=N} tries more, from {@code -DfirstSeed}. */
class RandomQueriesTest {
  private static final int QUERIES = 25;

  @TempDir Path work;

  static Stream<Arguments> seeds() {
    return Variant.times(
        IntStream.iterate(Integer.getInteger("firstSeed", 0), seed -> seed + 1)
            .limit(Integer.getInteger("seeds", 2))
            .boxed(),
        List.of(Variant.values()));
  }

  @ParameterizedTest(name = "seed {0} {1}")
  @MethodSource("seeds")
  void givesDuckDbsRows(int seed, Variant variant) throws SQLException {
    RandomQueries random = new RandomQueries(seed);
    List<String> tables = random.tables();
    Map<Integer, String> queries = new TreeMap<>();
    List<String> expected = new ArrayList<>();
    try (Connection connection = DuckDb.connect()) {
      for (String table : tables) {
        DuckDb.query(connection, table);
      }
      for (int label = 0; queries.size() < QUERIES; label++) {
        String query = random.query(label);
        try {
          DuckDb.query(connection, query).stream().map(JsonNode::toString).forEach(expected::add);
          queries.put(label, query);
        } catch (SQLException refused) {
          // DuckDB refuses some correlated outer joins, and then there is nothing to compare with.
          assertThat(label).as("queries tried").isLessThan(2 * QUERIES);
        }
      }
    }
    // Under the other variants, false sizes would ask for thousands of reducers.
    boolean falsified = seed % 2 == 1 && variant == Variant.DEFAULT;
    String setUp = String.join(";\n", falsified ? withFalseSizes(tables, seed) : tables) + ";\n";
    Outcome outcome =
        Outcome.run(work, variant, "-e", setUp + String.join(";\n", queries.values()));

    assertThat(outcome.status()).as(outcome.describe()).isZero();
    queries.forEach(
        (label, query) ->
            assertThat(rowsOf(label, outcome.rows()))
                .as(setUp + query)
                .isEqualTo(rowsOf(label, expected)));
  }

  private static List<String> rowsOf(int label, List<String> rows) {
    return rows.stream()
        .filter(row -> row.startsWith("{\"label\":" + label + ","))
        .map(row -> row.replace("\"true\"", "true").replace("\"false\"", "false"))
        .sorted()
        .toList();
  }

  /** Tables that claim to be large bring in the rewrites that tiny ones are spared. */
  private static List<String> withFalseSizes(List<String> views, int seed) {
    Random random = new Random(seed);
    return views.stream()
        .map(
            view ->
                view.replaceFirst(
                    "TEMPORARY VIEW (\\w+)",
                    "TABLE $1 TBLPROPERTIES ('numRows' = '"
                        + (long) Math.pow(10, random.nextInt(9))
                        + "')"))
        .toList();
  }
}

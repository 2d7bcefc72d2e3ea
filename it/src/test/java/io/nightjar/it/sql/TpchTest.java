package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.RowMatcher;
import io.nightjar.it.tpch.TpchData;
import io.nightjar.it.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest(name = "Q{0}")
  @ValueSource(ints = {2, 3, 5, 7, 8, 9, 10, 11, 12, 14, 15, 17, 18, 19, 20, 21})
  void costsTheSameInAnyFromOrder(int number) throws IOException {
    Random random = new Random(number);
    String query = TpchQueries.text(number).replaceAll("--.*", "");
    List<String> shuffled =
        Stream.generate(() -> shuffleFromLists(query, random)).limit(6).toList();
    assertThat(shuffled).anyMatch(other -> !other.equals(query));

    List<String> costs = joinCosts(query);
    assertThat(costs).isNotEmpty();
    for (String other : shuffled) {
      assertThat(joinCosts(other)).as(other).isEqualTo(costs);
    }
  }

  private static String shuffleFromLists(String query, Random random) {
    return Pattern.compile("(?is)(?<=FROM)(\\s+\\w+( \\w+)?,)+\\s+\\w+( \\w+)?(?=\\s+WHERE)")
        .matcher(query)
        .replaceAll(
            list -> {
              List<String> tables = new ArrayList<>(List.of(list.group().split(",")));
              Collections.shuffle(tables, random);
              return String.join(",", tables);
            });
  }

  private List<String> joinCosts(String query) {
    String explained = query.replaceFirst("(?i)(^|;)\\s*(?=SELECT|WITH)", "$1 EXPLAIN ");
    Outcome outcome =
        Outcome.run(
            work, Variant.DEFAULT, "-e", String.join(";\n", data().withViews(List.of(explained))));
    assertThat(outcome.status()).as(outcome.describe()).isZero();
    return Pattern.compile("join order: [^)]*")
        .matcher(String.join("", outcome.rows()))
        .results()
        .map(MatchResult::group)
        .sorted()
        .toList();
  }
}

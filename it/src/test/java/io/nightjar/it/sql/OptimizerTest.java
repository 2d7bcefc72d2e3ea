package io.nightjar.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rewrite shows in the plan, and leaves the rows that the written plan gives. */
class OptimizerTest {
  private static final String TABLES =
      """
      CREATE TABLE sales AS SELECT id, CAST(id % 5000 AS INT) AS shop, id % 100000 AS item,
        if(id % 11 = 0, NULL, CAST(id % 97 AS DECIMAL(6,2))) AS amount,
        if(id % 2 = 0, 7, id % 1000) AS buyer, if(id % 3 > 0, NULL, id % 1000) AS coupon
      FROM range(600000);
      CREATE TABLE shops AS SELECT CAST(id % 5500 AS INT) AS shop, id % 7 AS region FROM range(6000);
      CREATE TABLE items AS SELECT id AS item, id % 1000 AS brand FROM range(100000);
      CREATE TABLE people AS SELECT id % 900 AS person, id AS card FROM range(1200);
      """;

  @TempDir static Path work;

  @BeforeAll
  static void createTables() {
    rows(Variant.DEFAULT, TABLES);
  }

  @Test
  void aggregatesBeforeAJoinThatWouldKeepEveryRow() {
    for (String join : List.of("JOIN", "LEFT JOIN")) {
      String plan =
          checkedPlan(
              "SELECT region, sum(amount), count(amount), max(id) FROM shops "
                  + join
                  + " sales USING (shop) GROUP BY region");

      assertThat(plan).containsPattern("partial aggregate sum\\(amount\\).* by shop");
    }
  }

  @Test
  void filtersAnAggregationByTheKeysThatItWillMeet() {
    String plan =
        checkedPlan(
            "SELECT item FROM items i WHERE brand = 3 AND 40 < (SELECT avg(amount) FROM sales s WHERE s.item = i.item)");

    assertThat(plan).containsPattern("(?s)aggregate avg\\(amount\\).*semi join.*scan \\S*sales");
  }

  @Test
  void computesARepeatedAggregationOnce() {
    String plan =
        checkedPlan(
            "WITH totals AS (SELECT shop, sum(amount) AS total FROM sales GROUP BY shop)"
                + " SELECT * FROM totals WHERE total = (SELECT max(total) FROM totals)");

    assertThat(plan).containsOnlyOnce("scan ");
  }

  @Test
  void readsATableOnceForEachTimeItIsNamed() {
    String plan =
        checkedPlan(
            "SELECT count(*) FROM sales a WHERE shop = 4"
                + " AND EXISTS (SELECT 1 FROM sales b WHERE b.item = a.item AND b.id <> a.id)"
                + " AND NOT EXISTS (SELECT 1 FROM sales c WHERE c.item = a.item AND c.amount > a.amount)");

    assertThat(Pattern.compile("scan ").matcher(plan).results()).hasSize(3);
  }

  @Test
  void joinsOnTheEqualityThatEveryAlternativeHas() {
    String plan =
        checkedPlan(
            "SELECT count(*) FROM people p, shops s"
                + " WHERE (p.person = s.shop AND card < 5) OR (p.person = s.shop AND region = 2)");

    assertThat(plan).contains("hash").doesNotContain("nested loop");
  }

  @ParameterizedTest
  @CsvSource({
    "JOIN, buyer",
    "LEFT JOIN, buyer",
    "LEFT JOIN, coupon",
    "SEMI JOIN, buyer",
    "ANTI JOIN, coupon"
  })
  void spreadsAHotKey(String join, String key) {
    String query =
        "SELECT /*+ %s(p) */ count(*), sum(id) FROM sales "
            + join
            + " people p ON "
            + key
            + " = person";
    String shuffled = query.replace("%s", "SHUFFLE_HASH");

    assertThat(plan(shuffled)).contains("spreading hot keys: 1", "copying hot keys: 1");
    assertThat(rows(Variant.DEFAULT, shuffled))
        .isEqualTo(rows(Variant.DEFAULT, query.replace("%s", "BROADCAST")));
  }

  @Test
  void obeysAHintToBroadcastTheLargerSide() {
    assertThat(
            checkedPlan(
                "SELECT /*+ BROADCAST(sales) */ count(*) FROM sales JOIN items USING (item)"))
        .containsPattern("Stage 1: .*\\n.*scan \\S*sales");
  }

  @Test
  void testsAGuardBeforeTheConditionThatItGuards() {
    assertThat(
            rows(
                Variant.DEFAULT,
                "SELECT count(*) AS n FROM (SELECT * FROM VALUES ('12'), ('x'), ('3') t(s) WHERE NOT s RLIKE '[a-z]')"
                    + " WHERE CAST(s AS INT) > 5"))
        .containsExactly("{\"n\":1}");
  }

  private static String checkedPlan(String query) {
    assertThat(rows(Variant.DEFAULT, query))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(rows(Variant.UNOPTIMIZED, query));
    return plan(query);
  }

  private static String plan(String query) {
    return String.join("\n", rows(Variant.DEFAULT, "EXPLAIN " + query)).replace("\\n", "\n");
  }

  private static List<String> rows(Variant variant, String sql) {
    Outcome outcome = Outcome.run(work, variant, "-e", sql);
    assertThat(outcome.status()).as(outcome.describe()).isZero();
    return outcome.rows();
  }
}

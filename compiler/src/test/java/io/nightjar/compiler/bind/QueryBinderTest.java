package io.nightjar.compiler.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.compiler.algebra.DistributeRel;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The columns that queries give. Their rows are checked by the SQL tests of the {@code it} module.
 */
class QueryBinderTest {
  private final Shop shop = new Shop();

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT ID, shop.orders.amount FROM orders # ID BIGINT; amount DECIMAL(8,2)
          SELECT address.*, c.address.zip FROM customers c # city STRING; zip INT; zip INT
          SELECT * EXCEPT (name, tags, traits, address.zip) FROM customers # id INT; address STRUCT<city: STRING>
          SELECT * EXCEPT (amount, placed, address, tags, traits) FROM orders JOIN customers USING (id) # id BIGINT; customer_id INT; name STRING
          SELECT id FROM orders RIGHT JOIN customers USING (id) # id INT
          SELECT id AS a FROM customers UNION ALL SELECT amount FROM orders # a DECIMAL(12,2)
          SELECT posexplode(traits) FROM customers # pos INT; key STRING; value INT
          SELECT id + 1 AS a, a * 2L AS b FROM customers # a INT; b BIGINT
          VALUES (1, 'a'), (2L, NULL) # col1 BIGINT; col2 STRING
          SELECT grouping(id) AS a, grouping__id FROM orders GROUP BY ROLLUP (id) # a TINYINT; grouping__id BIGINT
          SELECT INTERVAL 1 DAY 2 HOURS AS a, INTERVAL '1 year' AS b # a INTERVAL DAY TO HOUR; b INTERVAL YEAR
          """)
  void givesColumnsTheirNamesAndTypes(String sql, String columns) {
    assertThat(shop.bind(sql).fields())
        .map(field -> field.name() + " " + field.type())
        .containsExactly(columns.split("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          c.id + 2 # (id + 2)
          -id # (- id)
          name || 'x' # concat(name, x)
          id != 1 # (NOT (id = 1))
          id IN (1, 2) # (id IN (1, 2))
          id = 1 AND id = 2 AND id = 3 # (((id = 1) AND (id = 2)) AND (id = 3))
          CASE id WHEN 1 THEN 2 END # CASE WHEN (id = 1) THEN 2 END
          CAST(id AS STRING) # id
          CAST(id + 1 AS STRING) # CAST((id + 1) AS STRING)
          (SELECT 1) # scalarsubquery()
          SUBSTR(name, 1) # substr(name, 1, 2147483647)
          count(*) # count(1)
          count(DISTINCT id) # count(DISTINCT id)
          count(*) OVER () # count(1) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
          """)
  void namesAnUnaliasedColumnAsSparkDoes(String expression, String name) {
    assertThat(shop.bind("SELECT " + expression + " FROM customers c").fields().get(0).name())
        .isEqualTo(name);
  }

  /** The fault is expected at the {@code ^}, which is taken out of the query. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT ^amont FROM orders # Unknown column `amont`. Did you mean `amount`?
          SELECT ^x.amount FROM orders o # Did you mean `o.amount`?
          SELECT ^nothing_like_it FROM orders # The columns here are `id`, `customer_id`
          SELECT ^address.zap FROM customers # Did you mean `zip`?
          SELECT 1 FROM ^ordres # Unknown table or view `ordres`. Did you mean `orders`?
          SELECT ^coalesse(id, 1) FROM orders # Did you mean `coalesce`?
          SELECT ^id FROM orders o, customers c # write one of `o.id`, `c.id`
          SELECT customer_id, 1 + ^amount FROM orders GROUP BY 1 # `amount` is neither grouped nor aggregated
          SELECT (SELECT 1 WHERE ^amount > 0) FROM orders GROUP BY id # `amount` is neither grouped
          SELECT id FROM orders WHERE ^sum(amount) > 1 # not allowed in WHERE: use HAVING
          SELECT id FROM orders WHERE ^rank() OVER (ORDER BY id) = 1 # use QUALIFY
          SELECT max(^sum(amount)) FROM orders # not allowed in another aggregate
          SELECT sum(amount) FROM orders GROUP BY ^1 # cannot depend on an aggregate
          SELECT id FROM orders ORDER BY ^2 # There is no select item 2
          SELECT DISTINCT id FROM orders ORDER BY ^amount # only by what is selected
          SELECT id FROM orders WHERE ^amount # must be a BOOLEAN, not DECIMAL(8,2)
          SELECT id FROM customers ORDER BY ^traits # maps cannot be compared
          SELECT ^rank() FROM orders # needs an OVER clause
          SELECT 1 + ^explode(tags) FROM customers # must be a whole select item
          SELECT ^grouping(id) FROM orders GROUP BY id # needs GROUPING SETS, ROLLUP or CUBE
          SELECT ^(SELECT 1, 2) # must give one column, not 2
          SELECT 1 ^UNION SELECT 1, 2 # has 1 on its left and 2 on its right
          SELECT placed FROM orders ^EXCEPT SELECT 1 # mixes the types DATE and INT
          SELECT 1 LIMIT ^-1 # LIMIT must be from 0
          SELECT ^DATE '2026-02-30' # '2026-02-30' is not a valid DATE
          SELECT ^:day # pass -p day=VALUE
          WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT * FROM ^r) SELECT * FROM r # recursive common table is not supported
          """)
  void pointsAtTheFault(String marked, String message) {
    assertThatThrownBy(() -> shop.bind(marked.replace("^", "")))
        .isInstanceOfSatisfying(
            SqlException.class,
            fault -> {
              assertThat(fault.reason()).contains(message);
              assertThat(fault.position().column()).isEqualTo(marked.indexOf('^') + 1);
            });
  }

  @Test
  void obeysOnlyTheHintsThatSplitTheResult() {
    assertThat(hintedTasks("SELECT /*+ BROADCAST(o), coalesce( 1 ) */ id FROM orders o"))
        .isEqualTo(1);
    assertThat(hintedTasks("SELECT /*+ COALESCE(1) */ id FROM orders ORDER BY id")).isEqualTo(1);
    assertThat(hintedTasks("SELECT /*+ REPARTITION(12, id) */ id FROM orders")).isEqualTo(12);
    assertThat(hintedTasks("SELECT /*+ COALESCE(64) */ id FROM orders")).isZero();
    assertThat(hintedTasks("SELECT /*+ REPARTITION(2) */ id FROM orders ORDER BY id")).isZero();
    assertThat(hintedTasks("SELECT * FROM (SELECT /*+ COALESCE(1) */ id FROM orders)")).isZero();
  }

  private int hintedTasks(String sql) {
    RelNode rel = shop.bind(sql).rel();
    while (rel instanceof Project) {
      rel = rel.getInput(0);
    }
    return rel instanceof DistributeRel distribute ? distribute.tasks : 0;
  }

  @Test
  void showsTheLineWithACaret() {
    assertThatThrownBy(() -> shop.bind("SELECT id,\n\tamont\nFROM orders"))
        .hasMessage(
            "line 2, column 2: Unknown column `amont`. Did you mean `amount`?\n   amont\n   ^");
  }

  @Test
  void reportsAViewsFaultWhereItIsUsed() {
    shop.withView("stale", "SELECT gone FROM orders").withView("loop", "SELECT * FROM loop");

    assertThatThrownBy(() -> shop.bind("SELECT * FROM stale"))
        .hasMessageStartingWith(
            "line 1, column 15: The view `shop.stale` cannot be used: Unknown column `gone`");
    assertThatThrownBy(() -> shop.bind("SELECT * FROM loop"))
        .hasMessageContaining("in terms of itself");
  }

  @Test
  void bindsLongChainsWithoutDeepRecursion() {
    String rows = repeat(10_000, "(%d, 'x')", ", ");
    String union = repeat(5_000, "SELECT %d AS n", " UNION ALL ");
    String alternatives = repeat(5_000, "id = %d", " OR ");

    assertThat(shop.bind("VALUES " + rows).fields()).hasSize(2);
    assertThat(shop.bind(union).fields()).containsExactly(new Field("n", DataType.INT));
    assertThat(shop.bind("SELECT id FROM orders WHERE " + alternatives).fields()).hasSize(1);
  }

  @Test
  void keepsRepeatedOperandsFromMultiplying() {
    String nested = "CASE ".repeat(30) + "id" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(30);
    String aliases =
        IntStream.range(0, 60)
            .mapToObj(i -> ", a%d + a%d AS a%d".formatted(i, i, i + 1))
            .collect(Collectors.joining("", "SELECT id AS a0", " FROM orders"));

    assertThat(shop.bind("SELECT " + nested + " AS n FROM orders").fields())
        .containsExactly(new Field("n", DataType.INT));
    assertThat(shop.bind(aliases).fields()).hasSize(61);
    assertThatThrownBy(() -> shop.bind(aliases + " GROUP BY a60"))
        .hasMessageContaining("more than 100000 parts");
  }

  @Test
  void refusesCommonTablesThatMultiplyBeyondReach() {
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(i -> ", t%d AS (TABLE t%d UNION ALL TABLE t%d)".formatted(i + 1, i, i))
            .collect(Collectors.joining("", "WITH t0 AS (SELECT 1)", " TABLE t60"));

    assertThatThrownBy(() -> shop.bind(doubling))
        .hasMessageContaining("more than 100000 operators");
  }

  private static String repeat(int times, String pattern, String separator) {
    return IntStream.range(0, times)
        .mapToObj(pattern::formatted)
        .collect(Collectors.joining(separator));
  }
}

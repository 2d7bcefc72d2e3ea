package io.nightjar.compiler.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.vector.Bytes;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuerySyntaxTest {
  private static Expr.Literal literal(String text) {
    return ((Expression.Constant) Sql.expression(text)).value();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " is ",
      quoteCharacter = '#',
      textBlock =
          """
      a + b * c - d is (a + (b * c)) - d
      a || b + c div d is (a || b) + (c div d)
      a | b ^ c & d << e + f is a | (b ^ (c & (d << (e + f))))
      a = b < c is (a = b) < c
      a OR b AND NOT c = d OR e is a OR (b AND (NOT (c = d))) OR e
      a BETWEEN b AND c AND d is (a BETWEEN b AND c) AND d
      a = b IS NULL is (a = b) IS NULL
      -a.b[1]::int is -(CAST((a.b)[1] AS INTEGER))
      a != b is a <> b
      a NOT IN (1, 2) is NOT (a IN (1, 2))
      a IS DISTINCT FROM b is NOT (a <=> b)
      a NOT LIKE ANY ('x', 'y') is a NOT LIKE 'x' OR a NOT LIKE 'y'
      a REGEXP b is rlike(a, b)
      extract(year FROM d) is extract('year', d)
      substring(s FROM 1 FOR 2) is substring(s, 1, 2)
      trim(LEADING 'x' FROM s) is ltrim('x', s)
      position(a IN (b)) is position(a, b)
      first(a IGNORE NULLS) is FIRST(a) IGNORE NULLS
      sum(a) OVER (DISTRIBUTE BY b SORT BY c ROWS 1 PRECEDING) is sum(a) OVER (PARTITION BY b ORDER BY c ASC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
      CAST(a AS map<string,array<int>>) is a::MAP<VARCHAR(3), ARRAY<INT> >
      """)
  void spellingsOfAnExpressionAgree(String one, String other) {
    assertThat(Trees.shape(Sql.expression(one))).isEqualTo(Trees.shape(Sql.expression(other)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " is ",
      quoteCharacter = '#',
      textBlock =
          """
      SELECT * FROM a ANTI JOIN b is SELECT * FROM a LEFT ANTI JOIN b
      SELECT * FROM a, b JOIN c ON x is SELECT * FROM a CROSS JOIN b INNER JOIN c ON x
      FROM t SELECT a WHERE b is SELECT a FROM t WHERE b
      TABLE t is SELECT * FROM t
      SELECT a FROM t CLUSTER BY a is SELECT a FROM t DISTRIBUTE BY a SORT BY a
      SELECT a FROM t LIMIT 2, 3 is SELECT a FROM t LIMIT 3 OFFSET 2
      SELECT a FROM t GROUP BY a, b WITH CUBE is SELECT a FROM t GROUP BY CUBE (a, b)
      SELECT a limit, b order FROM t window is SELECT a AS `limit`, b AS `order` FROM t AS `window`
      SELECT 7day, end, left FROM t is SELECT `7day`, `end`, `left` FROM t
      SELECT a FROM t LATERAL VIEW explode(m) e k, v is SELECT a FROM t LATERAL VIEW explode(m) e AS k, v
      SELECT /*+ STREAMTABLE(t) */ a FROM t MINUS TABLE u is SELECT a FROM t EXCEPT DISTINCT TABLE u
      """)
  void spellingsOfAQueryAgree(String one, String other) {
    assertThat(Trees.shape(Sql.query(one))).isEqualTo(Trees.shape(Sql.query(other)));
  }

  @Test
  void intersectBindsMoreTightlyThanUnion() {
    QueryBody.SetOperation chain =
        (QueryBody.SetOperation)
            Sql.query("TABLE a UNION TABLE b INTERSECT TABLE c EXCEPT TABLE d").body();
    assertThat(chain.steps())
        .extracting(QueryBody.SetStep::operator)
        .containsExactly(QueryBody.SetOperator.UNION, QueryBody.SetOperator.EXCEPT);
    assertThat(chain.steps().get(0).operand()).isInstanceOf(QueryBody.SetOperation.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -2147483648 | INT | -2147483648
      2147483648 | BIGINT | 2147483648
      9223372036854775808 | DECIMAL(19,0) | 9223372036854775808
      1.50 | DECIMAL(3,2) | 150
      0.001 | DECIMAL(3,3) | 1
      1. | DECIMAL(1,0) | 1
      1e2BD | DECIMAL(3,0) | 100
      -128y | TINYINT | -128
      1S | SMALLINT | 1
      1L | BIGINT | 1
      .5e1 | DOUBLE | 5.0
      1.5F | FLOAT | 1.5
      """)
  void numbersHaveSparksTypes(String text, String type, String stored) {
    assertThat(literal(text).type()).hasToString(type);
    assertThat(literal(text).value()).hasToString(stored);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "128Y",
        "1.5L",
        "1e999",
        "1e999999999BD",
        "123456789012345678901234567890123456789",
        "X'1G'"
      })
  void refusesConstantsThatDoNotFit(String text) {
    assertThatThrownBy(() -> literal(text)).isInstanceOf(SqlException.class);
  }

  @Test
  void stringsHaveSparksEscapes() {
    assertThat(literal("'it''s' \"\\t\\001\\u00e9\\U0001F600\" '\\%\\d\\400' r'\\n'"))
        .isEqualTo(Expr.Literal.ofString("it's\t\001é😀\\%d400\\n"));
    assertThat(literal("x'123'").value()).isEqualTo(Bytes.of(new byte[] {1, 0x23}));
  }

  @Test
  void everyKeywordButAFewCanNameAColumn() {
    Set<String> reserved = new TreeSet<>();
    for (String keyword : Tokenizer.KEYWORDS.keySet()) {
      Trees.statement("CREATE TABLE t (" + keyword + " INT)");
      Trees.statement("SELECT t." + keyword + " AS " + keyword + " FROM t");
      if (Trees.script(
                  "SELECT "
                      + keyword
                      + ", max("
                      + keyword
                      + ") FROM t WHERE "
                      + keyword
                      + " > 1 ORDER BY "
                      + keyword)
              .statements()
              .get(0)
              .statement()
          instanceof Statement.Invalid) {
        reserved.add(keyword);
      }
    }
    assertThat(reserved)
        .containsExactly(
            "AND",
            "AS",
            "CASE",
            "DISTINCT",
            "ELSE",
            "FROM",
            "HAVING",
            "JOIN",
            "NOT",
            "ON",
            "OR",
            "SELECT",
            "THEN",
            "UNION",
            "WHEN",
            "WHERE");
  }
}

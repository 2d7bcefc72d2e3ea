package io.nightjar.compiler.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.ast.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '#',
      textBlock =
          """
      SELEC a FROM t ~ 1 ~ Unexpected `SELEC`. Did you mean `SELECT`?
      SELECT a FORM t ~ 10 ~ Unexpected `FORM`. Did you mean `FROM`?
      SELECT a FROM t WHRE a > 1 ~ 17 ~ Unexpected `WHRE`. Did you mean `WHERE`?
      SELECT a FROM t GRUOP BY a ~ 17 ~ Unexpected `GRUOP`. Did you mean `GROUP`?
      INSERT OVERWITE TABLE t SELECT 1 ~ 8 ~ Unexpected `OVERWITE`. Did you mean `OVERWRITE`?
      SELECT a, FROM t ~ 9 ~ Nothing follows this comma. Remove it
      CREATE TABLE t (a INT b INT) ~ 23 ~ Unexpected `b`. Is a comma missing before it?
      SELECT (a + f(b) ~ 8 ~ This parenthesis is never closed
      SELECT a FROM t WHERE ~ 22 ~ The statement ends too early, after `WHERE`
      SELECT 'a FROM t; SELECT 1 ~ 8 ~ This quote is never closed
      SELECT 1 /* a ~ 10 ~ This comment is never closed
      SELECT a FROM t WHERE on = 1 ~ 23 ~ Unexpected `on` after `WHERE`. To use it as a name, put it in backticks
      SELECT CAST(a AS strng) ~ 18 ~ Unknown type `strng`. Did you mean `STRING`?
      CREATE TEMPORARY FUNCTION f AS 'F' ~ 1 ~ CREATE TEMPORARY FUNCTION is not supported
      DELETE FROM t ~ 1 ~ DELETE is not supported
      SELECT TRANSFORM (a) USING 'cat' FROM t ~ 22 ~ TRANSFORM with a script is not supported
      SELECT a FROM t VERSION AS OF 3 ~ 25 ~ VERSION AS OF is not supported
      SELECT db.f(1) ~ 11 ~ A function of a database is not supported
      """)
  void explainsAFault(String sql, int column, String reason) {
    SqlException fault = Trees.fault(Trees.script(sql));
    assertThat(fault.reason()).isEqualTo(reason);
    assertThat(fault.position().column()).isEqualTo(column);
  }

  @Test
  void noticesAMissingSemicolon() {
    assertThat(Trees.fault(Trees.script("SELECT a FROM t\nDROP TABLE t")))
        .hasMessageStartingWith(
            "line 2, column 1: Unexpected `DROP`. Is a semicolon missing before it?");
  }

  @Test
  void damagedStatementsGiveFaultsAndNothingWorse() {
    List<String> words =
        List.of(
            ("WITH w AS ( SELECT a , - 1 , f ( DISTINCT b ) OVER ( ORDER BY c ) , CASE WHEN x IN ( 1 ) THEN 'y' END , INTERVAL 1 DAY , g ( ( k , v ) -> k ) , t . * FROM t TABLESAMPLE ( 1 PERCENT )"
                    + " LEFT JOIN u USING ( a ) LATERAL VIEW e ( m [ 0 ] :: ARRAY < INT > ) e AS k GROUP BY ROLLUP ( a ) ) INSERT INTO z PARTITION ( p = 1 ) VALUES ( 1 ) LIMIT 1")
                .split(" ", -1));
    Random random = new Random(1);
    Trees.statement(String.join(" ", words));
    for (int round = 0; round < 400; round++) {
      List<String> damaged = new ArrayList<>(words);
      damaged.set(
          random.nextInt(words.size()),
          random.nextBoolean() ? "" : words.get(random.nextInt(words.size())));
      assertThat(Trees.script(String.join(" ", damaged)).statements()).hasSize(1);
    }
  }
}

package io.nightjar.compiler.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.compiler.ast.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final int MANY = 10_000;

  private static String nested(String open, String inner, String close, int depth) {
    return open.repeat(depth) + inner + close.repeat(depth);
  }

  private static List<String> nestedStatements(int depth) {
    return List.of(
        "SELECT " + nested("(", "1", ")", depth),
        "SELECT " + nested("f(", "1", ")", depth),
        nested("SELECT * FROM (", "SELECT 1", ")", depth),
        nested("(", "SELECT 1", ")", depth),
        "SELECT " + nested("CASE WHEN a THEN ", "1", " END", depth),
        "SELECT a::" + nested("ARRAY<", "INT", ">", depth - 1),
        "SELECT " + nested("(SELECT ", "1", ")", depth));
  }

  @Test
  void readsNestingUpToTheLimit() {
    nestedStatements(Limits.NESTING)
        .forEach(sql -> assertThat(Trees.statement(sql)).isInstanceOf(Statement.RunQuery.class));
  }

  @Test
  void refusesDeeperNesting() {
    nestedStatements(MANY)
        .forEach(
            sql ->
                assertThat(Trees.fault(Trees.script(sql)).reason())
                    .contains("nested more than 200"));
    assertThat(Trees.fault(Trees.script("EXPLAIN ".repeat(MANY) + "SELECT 1")).reason())
        .contains("nested more than 200");
  }

  @Test
  void refusesLongChains() {
    for (String sql :
        List.of(
            "SELECT 1" + " + 1".repeat(MANY),
            "SELECT " + "NOT ".repeat(MANY) + "a",
            "SELECT " + "- ".repeat(MANY) + "a",
            "SELECT a" + "[0]".repeat(MANY),
            "SELECT 1 FROM t" + " JOIN t".repeat(MANY))) {
      assertThat(Trees.fault(Trees.script(sql)).reason()).contains("more than 2000");
    }
  }

  @Test
  void readsLongFlatLists() {
    for (String sql :
        List.of(
            "VALUES (1, 'a')" + ", (1, 'a')".repeat(MANY),
            "SELECT * FROM VALUES (1, a)" + ", (f(1), a)".repeat(MANY),
            "SELECT a IN (0" + ", 1".repeat(MANY) + ")",
            "SELECT a" + " AND b = 1 OR c".repeat(MANY),
            "SELECT 1" + " UNION ALL SELECT 1".repeat(MANY),
            "SELECT CASE" + " WHEN a THEN 1".repeat(MANY) + " END")) {
      assertThat(Trees.statement(sql)).isInstanceOf(Statement.RunQuery.class);
    }
  }

  @Test
  void refusesAScriptThatIsOrBecomesTooLong() {
    assertThatThrownBy(() -> Trees.script(" ".repeat(Limits.SCRIPT_CHARACTERS + 1)))
        .hasMessageContaining("longer than");
    assertThat(Trees.fault(Trees.script("SET a=x;" + "SET a=${a}${a};".repeat(40))).reason())
        .contains("longer than");
  }
}

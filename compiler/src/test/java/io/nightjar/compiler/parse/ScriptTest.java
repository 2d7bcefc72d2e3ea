package io.nightjar.compiler.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScriptTest {
  private static List<String> texts(Script script) {
    script.requireValid();
    return script.statements().stream().map(ScriptStatement::text).toList();
  }

  private static ScriptState lastState(String text) {
    Script script = Trees.script(text + "; SELECT 1");
    script.requireValid();
    return script.statements().get(script.statements().size() - 1).state();
  }

  @Test
  void splitsOnlyAtSemicolonsOutsideCommentsAndQuotes() {
    String text =
        """
        /* a; /* nested; */ don't */ SELECT 'a;\\';', "b;", `c;` -- it's; here
        ;;
        SELECT /*+ HINT(;) */ r'\\'; -- the end""";
    assertThat(texts(Trees.script(text)))
        .containsExactly("SELECT 'a;\\';', \"b;\", `c;`", "SELECT /*+ HINT(;) */ r'\\'");
  }

  @Test
  void readsAByteOrderMarkAndWindowsLineEnds() {
    Script script = Trees.script("\ufeffSET a=1;\r\n-- note\r\nSELECT\r\n${a};\r\n");
    assertThat(texts(script)).containsExactly("SET a=1", "SELECT\n1");
    assertThat(script.statements().get(1).line()).isEqualTo(3);
  }

  @Test
  void fillsVariablesFromOptionsAndEarlierStatements() {
    Script script =
        Script.parse(
            "SELECT '${day}'; SET hivevar:day=${day}x; SET n = 5; SELECT '${hivevar:day}', ${hiveconf:n}, ${n}, ${hiveconf:k} -- ${unset}",
            Map.of("day", "mon"),
            Map.of(),
            Map.of("k", "7"));
    assertThat(texts(script))
        .containsExactly(
            "SELECT 'mon'", "SET hivevar:day=monx", "SET n = 5", "SELECT 'monx', 5, 5, 7");
  }

  @Test
  void aVariableCannotAddAStatementOrAnotherVariable() {
    assertThat(
            Trees.fault(
                    Script.parse("SELECT ${x}", Map.of("x", "1; DROP TABLE t"), Map.of(), Map.of()))
                .reason())
        .contains("`;`");
    assertThat(texts(Script.parse("SELECT '${x}'", Map.of("x", "${y}"), Map.of(), Map.of())))
        .containsExactly("SELECT '${y}'");
  }

  @Test
  void anUnsetVariableIsAFault() {
    SqlException fault =
        Trees.fault(Script.parse("SELECT 1,\n  '${dya}'", Map.of("day", "1"), Map.of(), Map.of()));
    assertThat(fault)
        .hasMessage(
            "line 2, column 4: The variable `dya` is not set. Did you mean `day`?\n    '${dya}'\n     ^");
  }

  @Test
  void positionsPointAtTheUsersTextAfterVariablesAndWideCharacters() {
    SqlException fault =
        Trees.fault(
            Script.parse(
                "SELECT '😀', ${long} FROM t WHERE )",
                Map.of("long", "a,\nb,\nc"),
                Map.of(),
                Map.of()));
    assertThat(fault.position()).hasToString("line 1, column 34");
  }

  @Test
  void theValueOfASetIsPlainText() {
    ScriptState state =
        lastState("SET logs=/data/*/part-* -- all\n; SET hivevar:q = a = 'b;'; SET empty=");
    assertThat(state.variables().toMap())
        .isEqualTo(Map.of("logs", "/data/*/part-*", "q", "a = 'b;'", "empty", ""));
  }

  @Test
  void obeysSettingsThatHaveAMeaningHere() {
    ScriptState state =
        lastState(
            "SET spark.sql.ansi.enabled=false; SET TIME ZONE '+2:00'; SET tez.queue.name=night; SET mapreduce.job.reduces=9; SET spark.hadoop.parquet.compression=GZIP");
    assertThat(state.session(1, 2)).isEqualTo(new Session(ZoneOffset.ofHours(2), false, 1, 2));
    assertThat(state.runSettings()).isEqualTo(Map.of("mapreduce.job.queuename", "night"));
    assertThat(state.settings().appliedTo(FormatSpec.of("parquet")).options())
        .isEqualTo(Map.of("compression", "gzip"));
    assertThat(
            lastState("SET spark.sql.ansi.enabled=false; RESET spark.sql.ansi.enabled")
                .session(0, 0))
        .isEqualTo(Session.DEFAULT);
  }

  @Test
  void refusesSettingsThatWouldChangeRows() {
    for (String setting :
        List.of(
            "spark.sql.caseSensitive=true",
            "spark.sql.legacy.timeParserPolicy=LEGACY",
            "spark.sql.legacy.sizeOfNull=true",
            "spark.sql.sources.partitionOverwriteMode=static")) {
      assertThat(Trees.fault(Trees.script("SET " + setting)).reason())
          .startsWith(setting + " is not supported");
    }
    assertThat(Trees.fault(Trees.script("SET TIME ZONE 'Mars/Olympus'")).reason())
        .startsWith("Unknown time zone `Mars/Olympus`");
  }

  @Test
  void followsTheCurrentDatabaseAndTemporaryViews() {
    ScriptState state =
        lastState(
            "CREATE TEMP VIEW A AS SELECT 1; USE Sales; CACHE TABLE b AS SELECT 2; CREATE TEMP VIEW c AS SELECT 3; DROP VIEW c; ALTER VIEW a RENAME TO d");
    assertThat(state.currentDatabase()).isEqualTo("sales");
    assertThat(state.temporaryViews().toMap()).containsOnlyKeys("b", "d");
    assertThat(state.temporaryView(List.of("D")).orElseThrow().currentDatabase())
        .isEqualTo("default");
  }

  @Test
  void listsEveryFaultAtOnce() {
    assertThatThrownBy(
            Trees.script("ADD JAR /x.jar;\nSELECT 1;\nMERGE INTO t USING s ON a = b")::requireValid)
        .hasMessageContaining("line 1, column 1: ADD JAR is not supported")
        .hasMessageContaining("line 3, column 1: MERGE is not supported");
  }

  @Test
  void aSummaryHoldsNoValues() {
    assertThat(
            Trees.script(
                    "SET fs.s3a.secret.key=abc; CREATE TABLE t\n USING csv OPTIONS (password 'abc')")
                .statements())
        .extracting(ScriptStatement::summary)
        .containsExactly(
            "SET fs.s3a.secret.key ...", "CREATE TABLE t USING csv OPTIONS (password ...");
  }
}

package io.nightjar.it.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.catalog.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  /** Ten rows, 0 to 9, of which a third of 30,000 are expected. It ends a stage when shuffled. */
  private static final String FEWER_THAN_EXPECTED =
      "(SELECT max(id) AS k FROM range(30000) WHERE abs(id) * 2 < 20 GROUP BY id + 1)";

  @TempDir Path work;

  private String plan(Variant variant, String script) throws IOException {
    Outcome outcome = Outcome.run(work, variant, "-e", script);
    assertThat(outcome.status()).as(outcome.describe()).isZero();
    assertThat(outcome.rows()).hasSize(1);
    return JsonObject.parse(outcome.rows().get(0).getBytes(UTF_8)).text("plan");
  }

  @Test
  void countsEachOperatorsRowsAcrossMapsAndReducers() throws IOException {
    String plan =
        plan(
            Variant.SHUFFLED,
            "EXPLAIN ANALYZE SELECT id % 7, count(*) FROM range(1000) WHERE id % 4 = 1 GROUP BY 1");
    assertThat(plan)
        .contains("gave 7 rows", "1 map task", "input: 1,000 rows", "3 reduce tasks")
        .containsPattern("range .*estimated 1.0K, actual 1,000 rows, [\\d.]+ m?s")
        .containsPattern("filter .*actual 250 rows")
        .containsPattern("final aggregate .*actual 7 rows")
        .doesNotContain("Plan changed");
  }

  @Test
  void showsAnUnevenShuffle() throws IOException {
    assertThat(
            plan(
                Variant.SHUFFLED,
                "EXPLAIN ANALYZE SELECT rank() OVER (PARTITION BY id DIV 900 ORDER BY id) FROM range(900)"))
        .contains("largest input: 900 rows, median: 0 rows");
  }

  @Test
  void countsABroadcastInputOnce() throws IOException {
    assertThat(
            plan(
                Variant.DEFAULT,
                "EXPLAIN ANALYZE SELECT count(*) FROM range(2000000) a JOIN range(30) b ON a.id = b.id"))
        .containsPattern("broadcast hash.*actual 30 rows")
        .containsPattern("range .*actual 30 rows")
        .containsPattern("range .*actual 2,000,000 rows");
  }

  @Test
  void saysThatAJoinBecameABroadcast() throws IOException {
    assertThat(
            plan(
                Variant.DEFAULT,
                "SET nightjar.broadcast.max=2k; EXPLAIN ANALYZE SELECT id FROM range(20000) JOIN "
                    + FEWER_THAN_EXPECTED
                    + " ON id = k"))
        .contains(
            "Plan changed after stage 1:",
            "now broadcast, was shuffled",
            "last stage: now maps only, was maps and")
        .containsPattern("final aggregate .*estimated [\\d.]+K, actual 10 rows");
  }

  @Test
  void saysThatJoinsWereOrderedAgain() throws IOException {
    assertThat(
            plan(
                Variant.DEFAULT,
                "SET nightjar.broadcast.max=2k; EXPLAIN ANALYZE SELECT a.id FROM range(5000) a JOIN range(4000) b ON a.id = b.id + 1 JOIN "
                    + FEWER_THAN_EXPECTED
                    + " ON a.id = k % 100 + 1"))
        .contains("join order: now joins");
  }

  @Test
  void saysThatABranchWasDropped() throws IOException {
    assertThat(
            plan(
                Variant.SHUFFLED,
                "EXPLAIN ANALYZE SELECT id FROM range(20000) JOIN "
                    + FEWER_THAN_EXPECTED.replace("< 20", "< 0")
                    + " ON id = k"))
        .contains("dropped the branch of stage 1", "no longer reads range of 20000");
  }

  @Test
  void theCostSettingsChooseTheJoinMethod() throws IOException {
    String query =
        "SET nightjar.optimizer=off; EXPLAIN SELECT count(*) FROM range(3000000) a JOIN range(1000) b ON a.id = b.id";
    assertThat(plan(Variant.DEFAULT, query)).contains("broadcast");
    assertThat(plan(Variant.DEFAULT, "SET nightjar.cost.probe.row=1e4;" + query))
        .doesNotContain("broadcast");
    assertThat(
            Outcome.run(work, Variant.DEFAULT, "-e", "SET nightjar.cost.probe.row=-1;" + query)
                .unlessRefusedWith(List.of("nightjar.cost.probe.row is '-1'")))
        .isEmpty();
  }

  @Test
  void refusesToAnalyzeWhatWrites() {
    Outcome outcome =
        Outcome.run(work, Variant.DEFAULT, "-e", "EXPLAIN ANALYZE CREATE TABLE t AS SELECT 1 AS n");
    assertThat(outcome.unlessRefusedWith(List.of("takes only a query"))).isEmpty();
  }

  @Test
  void aForecastReadsLikeSql() throws IOException {
    assertThat(
            plan(
                Variant.DEFAULT,
                "EXPLAIN SELECT c FROM (SELECT id, CASE WHEN NOT (string(id) LIKE '1%') THEN 1 ELSE 2 END AS c FROM range(9)) ORDER BY id"))
        .containsPattern("CASE WHEN NOT \\(.* LIKE '1%'\\) THEN 1 ELSE 2 END")
        .containsOnlyOnce("project")
        .doesNotContain("actual");
  }
}

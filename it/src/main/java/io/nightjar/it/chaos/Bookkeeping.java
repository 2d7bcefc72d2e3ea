package io.nightjar.it.chaos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Numbered scripts that all write the same tables, and what those must hold afterwards. The scripts
 * commute, so the answer does not depend on their order; and each statement leaves a mark that no
 * other erases, so every lost or doubled one shows.
 */
final class Bookkeeping {
  private static final int ROWS = 1200;
  private static final int DAYS = 6;
  private static final int DAYS_PER_SCRIPT = 3;
  private static final long SUM_OF_IDS = (long) ROWS * (ROWS - 1) / 2;

  static final String SET_UP =
      """
      CREATE TABLE journal (script INT, id BIGINT, side INT) USING csv PARTITIONED BY (side);
      CREATE TABLE totals USING avro AS SELECT id, 0 AS visits, 0 AS marks FROM range(%1$d);
      CREATE TABLE daily (id BIGINT, visits INT, marks INT, day INT) USING csv PARTITIONED BY (day);
      INSERT INTO daily SELECT id, 0, 0, id %% %2$d FROM range(%1$d)
      """
          .formatted(ROWS, DAYS);

  /** What a script prints: every row of {@code totals} is of one version. */
  static final List<String> PRINTED = List.of(ROWS + "\t0");

  private Bookkeeping() {}

  /** Its writes come in an order that turns with its number, so that kills fall on all alike. */
  static String script(int number) {
    String days = daysOf(number).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    List<String> writes =
        new ArrayList<>(
            List.of(
                "INSERT INTO journal SELECT %d, id, id %% 2 FROM range(%d)".formatted(number, ROWS),
                "INSERT OVERWRITE TABLE daily SELECT id, visits + 1, marks + %d, day FROM daily WHERE day IN (%s)"
                    .formatted(number, days),
                "INSERT OVERWRITE TABLE totals SELECT id, visits + 1, marks + %d FROM totals"
                    .formatted(number),
                "CREATE TABLE copy_%1$d USING csv AS SELECT id %% 10 AS digit, sum(id) + %1$d AS total FROM totals GROUP BY 1"
                    .formatted(number)));
    Collections.rotate(writes, number);
    return "SET spark.sql.sources.partitionOverwriteMode=dynamic;\n"
        + String.join(";\n", writes)
        + ";\nSELECT count(*), max(visits) - min(visits) FROM totals";
  }

  private static IntStream daysOf(int script) {
    return IntStream.range(script, script + DAYS_PER_SCRIPT).map(day -> day % DAYS);
  }

  /** Queries that sum up all tables. */
  static String audit(int scripts) {
    return """
        SELECT 'journal', script, count(*), sum(id) FROM journal GROUP BY script ORDER BY script;
        SELECT 'totals', visits, marks, count(*), sum(id) FROM totals GROUP BY visits, marks;
        SELECT 'daily', day, visits, marks, count(*) FROM daily GROUP BY day, visits, marks ORDER BY day;
        """
        + IntStream.rangeClosed(1, scripts)
            .mapToObj(
                script ->
                    "SELECT 'copy_%1$d', count(*), sum(total) FROM copy_%1$d;\n".formatted(script))
            .collect(Collectors.joining());
  }

  /** The audit's rows once the scripts from 1 to the given one have each taken effect once. */
  static List<String> expectedAudit(int scripts) {
    List<String> rows = new ArrayList<>();
    int[] visits = new int[DAYS];
    int[] marks = new int[DAYS];
    for (int script = 1; script <= scripts; script++) {
      rows.add(row("journal", script, ROWS, SUM_OF_IDS));
      for (int day : daysOf(script).toArray()) {
        visits[day]++;
        marks[day] += script;
      }
    }
    rows.add(row("totals", scripts, IntStream.rangeClosed(1, scripts).sum(), ROWS, SUM_OF_IDS));
    for (int day = 0; day < DAYS; day++) {
      rows.add(row("daily", day, visits[day], marks[day], ROWS / DAYS));
    }
    for (int script = 1; script <= scripts; script++) {
      rows.add(row("copy_" + script, 10, SUM_OF_IDS + 10L * script));
    }
    return rows;
  }

  private static String row(Object... values) {
    return Stream.of(values).map(String::valueOf).collect(Collectors.joining("\t"));
  }
}

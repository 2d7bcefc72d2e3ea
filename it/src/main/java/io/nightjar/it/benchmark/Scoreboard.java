package io.nightjar.it.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints times and ratios as the rows of a Markdown table, as they come in. */
final class Scoreboard {
  private static final List<Engine> PEERS = List.of(Engine.SPARK, Engine.DUCKDB);

  private Scoreboard() {}

  static void printHeader() {
    print("Work", List.of("Nightjar", "Spark", "DuckDB", "vs Spark", "vs DuckDB"), "Rows");
    print("---", Collections.nCopies(5, "---:"), "---");
  }

  /** A ratio above 1 means that Nightjar is faster. */
  static void printRow(String name, Map<Engine, Double> seconds, String verdict) {
    Double own = seconds.get(Engine.NIGHTJAR);
    List<String> cells = new ArrayList<>(List.of(cell("%.2f s", own)));
    PEERS.forEach(peer -> cells.add(cell("%.2f s", seconds.get(peer))));
    for (Engine peer : PEERS) {
      Double theirs = seconds.get(peer);
      cells.add(cell("%.2fx", own == null || own == 0 || theirs == null ? null : theirs / own));
    }
    print(name, cells, verdict);
  }

  private static String cell(String format, @Nullable Double value) {
    return value == null ? "-" : String.format(Locale.ROOT, format, value);
  }

  private static void print(String name, List<String> cells, String verdict) {
    StringBuilder line = new StringBuilder("| %-16s |".formatted(name));
    cells.forEach(cell -> line.append(" %9s |".formatted(cell)));
    System.out.println(line.append(" %-9s |".formatted(verdict)));
  }
}

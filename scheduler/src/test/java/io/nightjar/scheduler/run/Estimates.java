package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads estimates from what EXPLAIN prints. */
final class Estimates {
  private static final Pattern ROWS = Pattern.compile("\\[([\\d.]+)([KMG]?) row");

  private Estimates() {}

  /** The estimated rows of the topmost operator whose line holds a text. */
  static double rows(List<String> plan, String operator) {
    for (String line : plan) {
      Matcher rows = ROWS.matcher(line);
      if (line.contains(operator) && rows.find()) {
        int unit = rows.group(2).isEmpty() ? 0 : 1 + "KMG".indexOf(rows.group(2));
        return Double.parseDouble(rows.group(1)) * Math.pow(1000, unit);
      }
    }
    throw new AssertionError("no " + operator + " in " + plan);
  }

  static void assertRows(Machine machine, String query, String operator, double expected)
      throws IOException {
    assertThat(rows(machine.sql("EXPLAIN " + query), operator))
        .as(query)
        .isCloseTo(expected, withinPercentage(20));
  }
}

package io.nightjar.compiler.plan;

import java.util.List;
import java.util.Locale;

/** Numbers, short enough to take in at a glance. */
final class Quantities {
  private static final List<String> UNITS = List.of("", "K", "M", "G", "T", "P");

  private Quantities() {}

  static String rounded(double count) {
    int unit = Math.min(UNITS.size() - 1, (int) Math.log10(Math.max(1, count)) / 3);
    double scaled = count / Math.pow(1000, unit);
    return String.format(
        Locale.ROOT, unit == 0 || scaled >= 10 ? "%.0f%s" : "%.1f%s", scaled, UNITS.get(unit));
  }

  static String roundedRows(double rows) {
    String count = rounded(rows);
    return count + (count.equals("1") ? " row" : " rows");
  }

  /** Such as "1 row" and "1,204 rows". */
  static String exact(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String time(long nanos) {
    return nanos < 1e9
        ? String.format(Locale.ROOT, nanos < 1e7 ? "%.1f ms" : "%.0f ms", nanos / 1e6)
        : String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
  }
}

package io.nightjar.compiler.cost;

import java.util.Locale;

/**
 * The prices of the cost model, in nanoseconds of one core, with their defaults. {@code nightjar
 * calibrate} fits them to a machine.
 */
public enum Coefficient {
  JOB_LOCAL(3e7),
  /** Ten seconds in which 32 containers do nothing. */
  JOB_CLUSTER(3.2e11),
  BUILD_ROW(25),
  PROBE_ROW(5),
  PROBE_ROW_UNCACHED(15),
  COMPARE_PAIR(4),
  OUTPUT_ROW(3),
  OUTPUT_BYTE(0.15),
  PERSIST_BYTE(1),
  SHUFFLE_ROW(30),
  SHUFFLE_BYTE(2);

  private final double defaultNanos;

  Coefficient(double defaultNanos) {
    this.defaultNanos = defaultNanos;
  }

  public double defaultNanos() {
    return defaultNanos;
  }

  /** Its setting, such as {@code nightjar.cost.build.row}. */
  public String key() {
    return "nightjar.cost." + name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}

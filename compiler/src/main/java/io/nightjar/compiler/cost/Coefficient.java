package io.nightjar.compiler.cost;

import java.util.Locale;

/**
 * The prices of the cost model, in nanoseconds of one core, with their defaults: a fit by {@code
 * nightjar calibrate} on 2 cores of an AMD EPYC, apart from the price of a YARN job.
 */
public enum Coefficient {
  JOB_LOCAL(4.4e7),
  /** Not fitted: ten seconds in which 32 containers do nothing. */
  JOB_CLUSTER(3.2e11),
  BUILD_ROW(10.7),
  PROBE_ROW(0),
  PROBE_ROW_UNCACHED(7.69),
  COMPARE_PAIR(11.4),
  OUTPUT_ROW(4.89),
  OUTPUT_BYTE(0.254),
  PERSIST_BYTE(1.44),
  SHUFFLE_ROW(12.7),
  SHUFFLE_BYTE(1.36);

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

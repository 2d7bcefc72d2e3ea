package io.nightjar.compiler.cost;

import org.apache.calcite.rel.core.JoinRelType;

/** Prices joins, in nanoseconds of one core. Join ordering and the choice of method share it. */
public final class CostModel {
  private static final double JOB = 3e7;
  private static final double BUILD_ROW = 25;
  private static final double PROBE_ROW = 5;
  private static final double PROBE_ROW_OUT_OF_CACHE = 15;
  private static final double ROWS_IN_CACHE = 200_000;
  private static final double COMPARE_PAIR = 4;
  private static final double OUTPUT_ROW = 3;
  private static final double OUTPUT_BYTE = 0.15;
  private static final double PERSIST_BYTE = 1;
  private static final double SHUFFLE_ROW = 30;
  private static final double SHUFFLE_BYTE = 2;

  /** What a hash table adds to each of its rows. */
  private static final double TABLE_BYTES_PER_ROW = 16;

  /** A shared table is built on one core while the tasks that need it wait. */
  private static final double SERIAL_BUILD = 2;

  private final double broadcastBytes;

  public CostModel(long broadcastBytes) {
    this.broadcastBytes = broadcastBytes;
  }

  public static double tableBytes(double rows, double width) {
    return rows * (width + TABLE_BYTES_PER_ROW);
  }

  public boolean fitsBroadcast(double bytes) {
    return bytes <= broadcastBytes;
  }

  /** Whether a hash table of these rows costs too little to be worth planning around. */
  public boolean isCheapToBuild(Estimate input) {
    return input.rows() <= ROWS_IN_CACHE;
  }

  /** Whether to broadcast the build side rather than shuffle both. */
  public boolean prefersBroadcast(Estimate probe, Estimate build) {
    return broadcast(probe.rows(), build.rows(), build.width())
        <= shuffle(probe.rows(), probe.width(), build.rows(), build.width());
  }

  /** Whether a join only streams its large input, which is not the left one, past a small table. */
  public boolean streams(JoinRelType type, Estimate large, Estimate small) {
    return type == JoinRelType.INNER && prefersBroadcast(large, small);
  }

  /** The cheapest hash join; only a symmetric one may broadcast its left side. */
  public double hashJoin(
      double leftRows, double leftWidth, double rightRows, double rightWidth, boolean symmetric) {
    double best =
        smaller(
            broadcast(leftRows, rightRows, rightWidth),
            shuffle(leftRows, leftWidth, rightRows, rightWidth));
    return symmetric ? smaller(best, broadcast(rightRows, leftRows, leftWidth)) : best;
  }

  public double nestedLoop(double leftRows, double rightRows) {
    return leftRows * rightRows * COMPARE_PAIR;
  }

  public double output(double rows, double width) {
    return rows * (OUTPUT_ROW + width * OUTPUT_BYTE);
  }

  private double broadcast(double probeRows, double buildRows, double buildWidth) {
    if (!fitsBroadcast(tableBytes(buildRows, buildWidth))) {
      return Double.POSITIVE_INFINITY;
    }
    return buildRows * (BUILD_ROW + buildWidth * PERSIST_BYTE) * SERIAL_BUILD
        + probeRows * (buildRows > ROWS_IN_CACHE ? PROBE_ROW_OUT_OF_CACHE : PROBE_ROW);
  }

  private static double shuffle(
      double leftRows, double leftWidth, double rightRows, double rightWidth) {
    return JOB
        + leftRows * (SHUFFLE_ROW + PROBE_ROW_OUT_OF_CACHE + leftWidth * SHUFFLE_BYTE)
        + rightRows * (SHUFFLE_ROW + PROBE_ROW_OUT_OF_CACHE + rightWidth * SHUFFLE_BYTE)
        + smaller(leftRows, rightRows) * BUILD_ROW;
  }

  // Math.min handles NaN and signed zeros, which is slow in the enumerator's inner loop.
  private static double smaller(double first, double second) {
    return first < second ? first : second;
  }
}

package io.nightjar.compiler.cost;

import org.apache.calcite.rel.core.JoinRelType;

/**
 * Prices joins, in nanoseconds of one core. Join ordering and the choice of method share it. Each
 * formula is linear in the coefficients, so that they can be fitted.
 */
public final class CostModel {
  private static final double ROWS_IN_CACHE = 200_000;

  /** What a hash table adds to each of its rows. */
  private static final double TABLE_BYTES_PER_ROW = 16;

  /** A shared table is built on one core while the tasks that need it wait. */
  private static final double SERIAL_BUILD = 2;

  private final double broadcastBytes;
  private final double clusterBytes;

  // Plain fields, for the inner loop of join ordering.
  private final double localJob;
  private final double clusterJob;
  private final double buildRow;
  private final double probeRowUncached;
  private final double probeRow;
  private final double comparePair;
  private final double outputRow;
  private final double outputByte;
  private final double persistByte;
  private final double shuffleRow;
  private final double shuffleByte;

  /** A job that reads more than {@code clusterBytes} is priced as one on the cluster. */
  public CostModel(Coefficients coefficients, long broadcastBytes, long clusterBytes) {
    this.broadcastBytes = broadcastBytes;
    this.clusterBytes = clusterBytes;
    localJob = coefficients.get(Coefficient.JOB_LOCAL);
    clusterJob = coefficients.get(Coefficient.JOB_CLUSTER);
    buildRow = coefficients.get(Coefficient.BUILD_ROW);
    probeRowUncached = coefficients.get(Coefficient.PROBE_ROW_UNCACHED);
    probeRow = coefficients.get(Coefficient.PROBE_ROW);
    comparePair = coefficients.get(Coefficient.COMPARE_PAIR);
    outputRow = coefficients.get(Coefficient.OUTPUT_ROW);
    outputByte = coefficients.get(Coefficient.OUTPUT_BYTE);
    persistByte = coefficients.get(Coefficient.PERSIST_BYTE);
    shuffleRow = coefficients.get(Coefficient.SHUFFLE_ROW);
    shuffleByte = coefficients.get(Coefficient.SHUFFLE_BYTE);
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
    return leftRows * rightRows * comparePair;
  }

  public double output(double rows, double width) {
    return rows * (outputRow + width * outputByte);
  }

  public double broadcast(double probeRows, double buildRows, double buildWidth) {
    if (!fitsBroadcast(tableBytes(buildRows, buildWidth))) {
      return Double.POSITIVE_INFINITY;
    }
    return buildRows * (buildRow + buildWidth * persistByte) * SERIAL_BUILD
        + probeRows * (buildRows > ROWS_IN_CACHE ? probeRowUncached : probeRow);
  }

  public double shuffle(double leftRows, double leftWidth, double rightRows, double rightWidth) {
    double bytes = leftRows * leftWidth + rightRows * rightWidth;
    return (bytes > clusterBytes ? clusterJob : localJob)
        + (leftRows + rightRows) * (shuffleRow + probeRowUncached)
        + bytes * shuffleByte
        + smaller(leftRows, rightRows) * buildRow;
  }

  // Math.min handles NaN and signed zeros, which is slow in the enumerator's inner loop.
  private static double smaller(double first, double second) {
    return first < second ? first : second;
  }
}

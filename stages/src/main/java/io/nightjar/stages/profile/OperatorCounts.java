package io.nightjar.stages.profile;

import java.io.Serializable;

/**
 * What one operator of a plan did, in one task or in several.
 *
 * @param nanos the time until it gave its rows, with that of its inputs
 * @param malformedRows the rows of text files that it dropped, or read with NULLs
 * @param repeated whether every task that runs it gets the same rows, as of a broadcast input
 * @param keyFiltered whether a join above it had it leave out rows that cannot match
 */
public record OperatorCounts(
    long rows, long nanos, long malformedRows, boolean repeated, boolean keyFiltered)
    implements Serializable {
  /** Repeated rows count once, however many tasks worked them out. */
  OperatorCounts plus(OperatorCounts other) {
    return new OperatorCounts(
        repeated ? Math.max(rows, other.rows) : rows + other.rows,
        nanos + other.nanos,
        repeated
            ? Math.max(malformedRows, other.malformedRows)
            : malformedRows + other.malformedRows,
        repeated,
        keyFiltered || other.keyFiltered);
  }
}

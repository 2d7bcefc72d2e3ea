package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.vector.Batch;

/**
 * Some consecutive rows of a {@link Segment}, for which functions are to be computed.
 *
 * @param firstRow the number of the first in the segment
 * @param partitions each row's partition
 * @param peers for each row, those of its partition that tie with it in the window's order
 */
record Page(Batch rows, int firstRow, Ranges partitions, Ranges peers) {
  int size() {
    return rows.size();
  }
}

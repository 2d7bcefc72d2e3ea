package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.List;

/** Cuts sorted rows into segments, at the last partition that starts in each batch. */
final class Segmenter {
  private final BatchSource sorted;
  private final List<Integer> partitionKeys;
  private final List<Integer> orderKeys;
  private Batch batch = Batch.of(0);
  private boolean[] startsPartition = {};
  private boolean[] startsPeers = {};
  private int position;

  Segmenter(BatchSource sorted, List<Integer> partitionKeys, List<Integer> orderKeys) {
    this.sorted = sorted;
    this.partitionKeys = partitionKeys;
    this.orderKeys = orderKeys;
  }

  /** Fills an empty segment, which stays empty only at the end of the rows. */
  void fill(Segment segment) throws IOException {
    while (position < batch.size() || advance()) {
      int cut = batch.size() - 1;
      while (cut >= position && !startsPartition[cut]) {
        cut--;
      }
      boolean completes = cut > position || (cut == position && segment.rows().size() > 0);
      int end = completes ? cut : batch.size();
      segment.add(batch, startsPartition, startsPeers, position, end);
      position = end;
      if (completes) {
        return;
      }
    }
  }

  private boolean advance() throws IOException {
    Batch next = sorted.next();
    while (next != null && next.size() == 0) {
      next = sorted.next();
    }
    if (next == null) {
      return false;
    }
    startsPartition = new boolean[next.size()];
    startsPartition[0] = batch.size() == 0;
    markChanges(next, partitionKeys, startsPartition);
    startsPeers = startsPartition.clone();
    markChanges(next, orderKeys, startsPeers);
    batch = next;
    position = 0;
    return true;
  }

  /** Marks the rows in which a key differs from the row before. */
  private void markChanges(Batch next, List<Integer> keys, boolean[] marks) {
    for (int key : keys) {
      Vector column = next.column(key);
      marks[0] = marks[0] || !ValueOrder.equal(batch.column(key), batch.size() - 1, column, 0);
      if (column instanceof LongVector longs && column.nulls() == null) {
        long[] values = longs.values();
        for (int row = 1; row < marks.length; row++) {
          marks[row] |= values[row] != values[row - 1];
        }
      } else {
        for (int row = 1; row < marks.length; row++) {
          marks[row] = marks[row] || !ValueOrder.equal(column, row - 1, column, row);
        }
      }
    }
  }
}

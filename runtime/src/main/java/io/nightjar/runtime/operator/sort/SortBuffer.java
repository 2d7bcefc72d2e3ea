package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.BatchSource;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies of rows that wait in memory to be sorted. */
final class SortBuffer {
  /** Well below the 2 GiB that one string column can hold. */
  private static final long MAX_BYTES = 1L << 29;

  private static final long MAX_BATCH_BYTES = 4L << 20;

  private final List<DataType> types;
  private final List<SortKey> order;
  private BatchBuilder rows;

  SortBuffer(List<DataType> types, List<SortKey> order) {
    this.types = types;
    this.order = order;
    rows = new BatchBuilder(types, 0);
  }

  int size() {
    return rows.size();
  }

  void add(Batch batch) {
    rows.append(batch);
  }

  /** Whether the buffer can go on holding its rows. If so, their memory is claimed. */
  boolean fits(MemoryBudget.Reservation memory) {
    long bytes = rows.sizeInBytes();
    // Columns grow by doubling.
    long needed = 2 * bytes + (long) RowSorter.WORKING_BYTES_PER_ROW * rows.size();
    return bytes < MAX_BYTES && memory.tryResize(needed);
  }

  /** Empties the buffer, and returns its rows in the order they came in. */
  Batch drain() {
    Batch all = rows.build();
    rows = new BatchBuilder(types, 0);
    return all;
  }

  /** Empties the buffer, and returns its rows sorted, in batches of about so many bytes at most. */
  BatchSource drainSorted(long batchBytes) {
    long rowBytes = 1 + rows.sizeInBytes() / Math.max(1, rows.size());
    long fitting = Math.min(batchBytes, MAX_BATCH_BYTES) / rowBytes;
    int batchRows = (int) Math.max(1, Math.min(Batch.TARGET_ROWS, fitting));
    Batch all = drain();
    int[] sorted = RowSorter.sort(all, order);
    return new BatchSource() {
      private int position;

      @Override
      public @Nullable Batch next() {
        int count = Math.min(batchRows, sorted.length - position);
        position += count;
        return count == 0
            ? null
            : all.take(Arrays.copyOfRange(sorted, position - count, position), count);
      }
    };
  }
}

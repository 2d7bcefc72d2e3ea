package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.vector.Batch;
import java.io.IOException;
import java.util.function.BiConsumer;

/**
 * Hands the rows of many short ranges to an accumulator, in batches, each range as its own group.
 */
final class RangeFeed {
  private RangeFeed() {}

  static void feed(
      int[] starts, int[] ends, PagedRows.Reader reader, BiConsumer<int[], Batch> accumulator)
      throws IOException {
    int[] groups = new int[Batch.TARGET_ROWS];
    int[] rows = new int[Batch.TARGET_ROWS];
    int count = 0;
    for (int group = 0; group < starts.length; group++) {
      for (int row = starts[group]; row < ends[group]; row++) {
        if (count == rows.length) {
          accumulator.accept(groups, reader.take(rows, count));
          count = 0;
        }
        groups[count] = group;
        rows[count++] = row;
      }
    }
    if (count > 0) {
      accumulator.accept(groups, reader.take(rows, count));
    }
  }
}

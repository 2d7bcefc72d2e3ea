package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.vector.Batch;
import java.util.List;

/**
 * Routes rows to partitions that follow one another in an order. Rows that tie go to the same one,
 * and the same sample gives the same boundaries in every task.
 */
public final class RangePartitioner {
  private final List<Integer> keyColumns;
  private final RowOrder keyOrder;
  private final Batch boundaries;
  private final long[] boundaryPrefixes;

  /**
   * Cuts a sample into equal parts.
   *
   * @param order the sort keys, as columns of the batches to route
   * @param sample one column for each sort key, with rows in any order; it may have none
   */
  public RangePartitioner(List<SortKey> order, Batch sample, int partitionCount) {
    keyColumns = order.stream().map(SortKey::column).toList();
    List<SortKey> keys = RowOrder.overKeyColumns(order);
    keyOrder = new RowOrder(keys);
    int[] sorted = RowSorter.sort(sample, keys);
    int[] chosen = new int[sorted.length == 0 ? 0 : partitionCount - 1];
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = sorted[(int) ((i + 1L) * sorted.length / partitionCount)];
    }
    boundaries = sample.take(chosen, chosen.length).loaded();
    boundaryPrefixes = keyOrder.prefixes(boundaries);
  }

  /** The partition of each row: how many boundaries it has reached. */
  public int[] partitions(Batch batch) {
    Batch keys = batch.project(keyColumns);
    long[] prefixes = keyOrder.prefixes(keys);
    int[] partitions = new int[batch.size()];
    for (int row = 0; row < partitions.length; row++) {
      int low = 0;
      int high = boundaryPrefixes.length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        boolean reached =
            prefixes[row] == boundaryPrefixes[middle]
                ? keyOrder.compare(keys, row, boundaries, middle) >= 0
                : prefixes[row] > boundaryPrefixes[middle];
        if (reached) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      partitions[row] = low;
    }
    return partitions;
  }
}

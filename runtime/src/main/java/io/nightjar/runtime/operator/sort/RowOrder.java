package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Compares rows by sort keys, one pair at a time. */
public final class RowOrder {
  private final SortKey[] keys;

  public RowOrder(List<SortKey> keys) {
    this.keys = keys.toArray(new SortKey[0]);
  }

  /** The same order over batches that hold only the key columns. */
  static List<SortKey> overKeyColumns(List<SortKey> order) {
    List<SortKey> renumbered = new ArrayList<>();
    for (SortKey key : order) {
      renumbered.add(new SortKey(renumbered.size(), key.descending(), key.nullsFirst()));
    }
    return renumbered;
  }

  public int compare(Batch left, int leftRow, Batch right, int rightRow) {
    for (SortKey key : keys) {
      Vector leftColumn = left.column(key.column());
      Vector rightColumn = right.column(key.column());
      boolean leftNull = leftColumn.isNull(leftRow);
      if (leftNull != rightColumn.isNull(rightRow)) {
        return leftNull == key.nullsFirst() ? -1 : 1;
      }
      int order = leftNull ? 0 : ValueOrder.compare(leftColumn, leftRow, rightColumn, rightRow);
      if (order != 0) {
        return key.descending() ? -Integer.signum(order) : order;
      }
    }
    return 0;
  }

  /** A number for each row. Rows whose numbers differ are in the order of those numbers. */
  long[] prefixes(Batch batch) {
    int size = batch.size();
    long[] prefixes = new long[size];
    if (keys.length == 0) {
      return prefixes;
    }
    SortKey key = keys[0];
    Vector column = batch.column(key.column());
    if (KeyWords.supports(column)) {
      KeyWords.load(column, key.descending(), 0, RowSorter.identity(size), 0, size, prefixes);
    }
    boolean[] nulls = column.nulls();
    for (int row = 0; nulls != null && row < size; row++) {
      if (nulls[row]) {
        prefixes[row] = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
      }
    }
    return prefixes;
  }
}

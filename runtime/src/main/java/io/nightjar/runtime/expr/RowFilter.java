package io.nightjar.runtime.expr;

import io.nightjar.runtime.vector.Batch;

/** A compiled condition, which keeps the rows where it is TRUE. It belongs to one thread. */
public final class RowFilter {
  private final Condition condition;

  RowFilter(Condition condition) {
    this.condition = condition;
  }

  public Batch filter(Batch batch) {
    int[] rows = new int[batch.size()];
    int count = select(batch, rows);
    return count == batch.size() ? batch : batch.take(rows, count);
  }

  /** Writes the kept rows, ascending, to an array with room for all, and returns their number. */
  public int select(Batch batch, int[] rowsOut) {
    return condition.narrow(batch, Rows.fill(rowsOut, batch.size()), batch.size());
  }
}

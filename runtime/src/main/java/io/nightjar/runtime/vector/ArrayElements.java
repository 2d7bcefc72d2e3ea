package io.nightjar.runtime.vector;

import org.jspecify.annotations.Nullable;

/** Walks the elements of a vector's arrays, at most a batch of them at a time. */
public final class ArrayElements {
  private final ArrayVector arrays;
  private final boolean outer;
  private int row;
  private int position;
  private int count;
  private int[] rows = {};
  private long[] positions = {};
  private boolean @Nullable [] absent;

  /**
   * Starts before the first element.
   *
   * @param outer whether an empty or NULL array counts as one NULL element at a NULL position
   */
  public ArrayElements(ArrayVector arrays, boolean outer) {
    this.arrays = arrays;
    this.outer = outer;
  }

  /** Moves to the next elements, and says whether there are any. */
  public boolean advance() {
    count = nextCount();
    rows = new int[count];
    positions = new long[count];
    absent = null;
    int filled = 0;
    while (filled < count) {
      int length = length(row);
      if (length == 0 && outer) {
        absent = absent == null ? new boolean[count] : absent;
        absent[filled] = true;
        rows[filled++] = row;
      }
      for (; position < length && filled < count; filled++) {
        rows[filled] = row;
        positions[filled] = position++;
      }
      if (position == length) {
        row++;
        position = 0;
      }
    }
    return count > 0;
  }

  public int count() {
    return count;
  }

  /** For each element, the row of its array. The caller may keep this. */
  public int[] rows() {
    return rows;
  }

  /** For each element, its position in its array from 0. */
  public LongVector positions() {
    return new LongVector(count, absent, positions);
  }

  /** Whether none of the current elements is a real one, so that there is nothing to take. */
  public boolean hasNoElements() {
    return arrays.elements().size() == 0;
  }

  /** The current elements. The arrays must not be {@link #hasNoElements without any}. */
  public Vector elements() {
    int[] indexes = new int[count];
    for (int i = 0; i < count; i++) {
      indexes[i] = absent != null && absent[i] ? 0 : arrays.starts()[rows[i]] + (int) positions[i];
    }
    Vector taken = arrays.elements().take(indexes, count);
    return absent == null ? taken : Rows.withMoreNulls(taken, absent);
  }

  private int nextCount() {
    long total = -position;
    for (int next = row; next < arrays.size() && total < Batch.TARGET_ROWS; next++) {
      total += Math.max(length(next), outer ? 1 : 0);
    }
    return (int) Math.min(total, Batch.TARGET_ROWS);
  }

  private int length(int arrayRow) {
    return arrays.isNull(arrayRow) ? 0 : arrays.lengths()[arrayRow];
  }
}

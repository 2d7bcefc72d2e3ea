package io.nightjar.runtime.vector;

import org.jspecify.annotations.Nullable;

/** Lists of row numbers, and flags by row. */
public final class Rows {
  private Rows() {}

  /** The numbers from {@code from} on. */
  public static int[] range(int from, int count) {
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /** Lists the rows whose flag is the wanted one, and returns how many there are. */
  public static int where(boolean[] flags, boolean wanted, int size, int[] rowsOut) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      rowsOut[count] = row;
      count += flags[row] == wanted ? 1 : 0;
    }
    return count;
  }

  /** Replaces flags of 0 and 1 by the list of the rows that have 1, and returns their number. */
  public static int listOnes(int[] flags, int size) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      int flag = flags[row];
      flags[count] = row;
      count += flag;
    }
    return count;
  }

  /** The rows of a batch whose flag is the wanted one. */
  public static Batch where(boolean[] flags, boolean wanted, Batch batch) {
    int[] rows = new int[batch.size()];
    int count = where(flags, wanted, batch.size(), rows);
    return count == batch.size() ? batch : batch.take(rows, count);
  }

  /** The flags that are set in either, where absent means that none is. It changes neither. */
  public static boolean @Nullable [] either(
      boolean @Nullable [] left, boolean @Nullable [] right, int size) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean[] flags = new boolean[size];
    for (int row = 0; row < size; row++) {
      flags[row] = left[row] || right[row];
    }
    return flags;
  }

  /** Flags the rows with a NULL in any column from the given one on. Absent if there is none. */
  public static boolean @Nullable [] withNull(Batch batch, int firstColumn) {
    boolean[] nulls = null;
    for (int index = firstColumn; index < batch.width(); index++) {
      nulls = either(nulls, batch.column(index).nulls(), batch.size());
    }
    return nulls;
  }

  /** The same values, with the flagged rows NULL too. */
  public static Vector withMoreNulls(Vector vector, boolean[] flags) {
    return vector.withNulls(either(vector.nulls(), flags, vector.size()));
  }

  /** The values at the given rows. */
  public static int[] pick(int[] values, int[] rows, int count) {
    return Vector.pick(values, rows, count);
  }
}

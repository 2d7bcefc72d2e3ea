package io.nightjar.runtime.expr;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;

/** Ascending lists of row numbers. */
final class Rows {
  private Rows() {}

  static int[] all(int size) {
    return fill(new int[size], size);
  }

  static int[] fill(int[] rows, int size) {
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  /** The listed rows as a batch; the list may be changed afterwards. */
  static Batch take(Batch batch, int[] rows, int count) {
    return count == batch.size() ? batch : batch.take(Arrays.copyOf(rows, count), count);
  }

  /** Keeps the rows whose flag is as wanted. */
  static int keep(boolean[] flags, boolean wanted, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += (flags[row] ^ wanted) ? 0 : 1;
    }
    return kept;
  }

  static int dropNulls(Vector vector, int[] rows, int count) {
    boolean[] nulls = vector.nulls();
    return nulls == null ? count : keep(nulls, false, rows, count);
  }

  static void mark(boolean[] flags, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      flags[rows[i]] = true;
    }
  }
}

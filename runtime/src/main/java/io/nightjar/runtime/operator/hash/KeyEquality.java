package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;

/** Compares many pairs of keys, a column at a time. NULL equals NULL. */
final class KeyEquality {
  private KeyEquality() {}

  /**
   * Of the listed rows, keeps those that differ from the stored key that {@code ids[row]} names,
   * and returns how many there are.
   */
  static int keepUnequal(Batch keys, int[] rows, int count, Batch stored, int[] ids) {
    boolean[] unequal = new boolean[count];
    int[] storedRows = Rows.pick(ids, rows, count);
    for (int index = 0; index < keys.width(); index++) {
      Vector left = keys.column(index);
      Vector right = stored.column(index);
      if (left instanceof LongVector longs && left.nulls() == null && right.nulls() == null) {
        long[] leftValues = longs.values();
        long[] rightValues = ((LongVector) right).values();
        for (int i = 0; i < count; i++) {
          unequal[i] |= leftValues[rows[i]] != rightValues[storedRows[i]];
        }
      } else {
        // Gathering first lets the cache misses overlap.
        compare(left, rows, right.take(storedRows, count), unequal);
      }
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (unequal[i]) {
        rows[kept++] = rows[i];
      }
    }
    return kept;
  }

  private static void compare(Vector left, int[] rows, Vector right, boolean[] unequal) {
    for (int i = 0; i < unequal.length; i++) {
      boolean isNull = left.isNull(rows[i]);
      unequal[i] |= isNull != right.isNull(i) || (!isNull && !equal(left, rows[i], right, i));
    }
  }

  private static boolean equal(Vector left, int leftRow, Vector right, int rightRow) {
    if (left instanceof BytesVector strings) {
      BytesVector others = (BytesVector) right;
      int start = strings.starts()[leftRow];
      int otherStart = others.starts()[rightRow];
      return Arrays.equals(
          strings.data(),
          start,
          start + strings.lengths()[leftRow],
          others.data(),
          otherStart,
          otherStart + others.lengths()[rightRow]);
    }
    return ValueOrder.equal(left, leftRow, right, rightRow);
  }

  /** The same values with no negative zero, as a group's key is shown. */
  static Vector normalized(Vector vector) {
    int size = vector.size();
    if (vector instanceof DoubleVector doubles) {
      double[] values = new double[size];
      for (int row = 0; row < size; row++) {
        values[row] = doubles.values()[row] + 0.0;
      }
      return new DoubleVector(size, vector.nulls(), values);
    } else if (vector instanceof StructVector structs) {
      return new StructVector(
          size, vector.nulls(), structs.fields().stream().map(KeyEquality::normalized).toList());
    } else if (vector instanceof ArrayVector arrays) {
      return new ArrayVector(
          size, vector.nulls(), normalized(arrays.elements()), arrays.starts(), arrays.lengths());
    }
    return vector;
  }
}

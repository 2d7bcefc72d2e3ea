package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Arrays with an entry for each group. */
final class GroupArrays {
  private GroupArrays() {}

  /** The length that an array should have to hold so many entries. */
  static int lengthFor(int length, int needed) {
    return needed <= length ? length : Math.max(needed, length + length / 2 + length / 4);
  }

  static long[] grow(long[] values, int needed) {
    return needed <= values.length
        ? values
        : Arrays.copyOf(values, lengthFor(values.length, needed));
  }

  static double[] grow(double[] values, int needed) {
    return needed <= values.length
        ? values
        : Arrays.copyOf(values, lengthFor(values.length, needed));
  }

  static int[] grow(int[] values, int needed) {
    return needed <= values.length
        ? values
        : Arrays.copyOf(values, lengthFor(values.length, needed));
  }

  static boolean[] grow(boolean[] values, int needed) {
    return needed <= values.length
        ? values
        : Arrays.copyOf(values, lengthFor(values.length, needed));
  }

  /** The NULL flags of consecutive groups: those that are not marked. Absent if all are. */
  static boolean @Nullable [] unmarked(boolean[] marks, int from, int count) {
    boolean[] nulls = null;
    for (int i = 0; i < count; i++) {
      if (!marks[from + i]) {
        nulls = flag(nulls, i, count);
      }
    }
    return nulls;
  }

  /** Sets a flag, making the array if it is the first. */
  static boolean[] flag(boolean @Nullable [] flags, int index, int length) {
    boolean[] made = flags == null ? new boolean[length] : flags;
    made[index] = true;
    return made;
  }

  static long[] longs(Batch batch, int column) {
    return ((LongVector) batch.column(column)).values();
  }

  static double[] doubles(Batch batch, int column) {
    return ((DoubleVector) batch.column(column)).values();
  }
}

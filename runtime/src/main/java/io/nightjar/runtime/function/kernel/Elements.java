package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.util.function.IntPredicate;

/**
 * The elements of a batch of arrays or maps, laid end to end with nothing between them. Computing
 * on these rather than on a vector's raw elements keeps values that no row uses from raising
 * errors.
 */
public final class Elements {
  private final ArrayVector arrays;
  private final int[] starts;
  private final int[] lengths;
  private final int[] rows;
  private final Vector values;

  public Elements(ArrayVector arrays) {
    this.arrays = arrays;
    starts = new int[arrays.size()];
    lengths = new int[arrays.size()];
    int total = 0;
    for (int row = 0; row < starts.length; row++) {
      starts[row] = total;
      lengths[row] = arrays.isNull(row) ? 0 : arrays.lengths()[row];
      total = checkedCount((long) total + lengths[row]);
    }
    rows = new int[total];
    int[] positions = new int[total];
    for (int row = 0; row < starts.length; row++) {
      for (int i = 0; i < lengths[row]; i++) {
        rows[starts[row] + i] = row;
        positions[starts[row] + i] = arrays.starts()[row] + i;
      }
    }
    values = arrays.elements().take(positions, total);
  }

  /** Refuses too many elements, before they are built. */
  public static int checkedCount(long count) {
    if (count > 100_000_000) {
      throw new UserException(
          "the arrays that a function builds for one batch of rows exceed 100 million elements; build shorter ones");
    }
    return (int) count;
  }

  public Vector values() {
    return values;
  }

  /** The keys (0) or values (1) of maps. */
  public Vector field(int index) {
    return ((StructVector) values).fields().get(index);
  }

  /** The row that each element belongs to. */
  public int[] rows() {
    return rows;
  }

  /** Each element's place in its array, from 0. */
  public Vector indexes() {
    long[] indexes = new long[rows.length];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = (long) i - starts[rows[i]];
    }
    return new LongVector(indexes.length, null, indexes);
  }

  /** The same arrays with each element replaced. */
  public ArrayVector with(Vector replaced) {
    return new ArrayVector(starts.length, arrays.nulls(), replaced, starts, lengths);
  }

  /** The same arrays with only some elements. */
  public ArrayVector keeping(IntPredicate keep) {
    int[] keptStarts = new int[starts.length];
    int[] keptLengths = new int[starts.length];
    int[] kept = new int[rows.length];
    int count = 0;
    for (int i = 0; i < rows.length; i++) {
      if (keep.test(i)) {
        keptStarts[rows[i]] = count - keptLengths[rows[i]]++;
        kept[count++] = i;
      }
    }
    return new ArrayVector(
        starts.length, arrays.nulls(), values.take(kept, count), keptStarts, keptLengths);
  }
}

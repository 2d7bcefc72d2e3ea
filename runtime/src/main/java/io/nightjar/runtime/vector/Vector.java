package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch, in one of the {@link io.nightjar.runtime.type.Storage} forms.
 *
 * <p>Vectors are immutable, so they share arrays freely and may be kept. Accessors return the
 * backing arrays, which may be longer than {@link #size}. The slot of a NULL holds anything that is
 * safe to read.
 */
public abstract sealed class Vector
    permits LongVector, DoubleVector, WideVector, BytesVector, ArrayVector, StructVector {
  private final int size;
  private final boolean @Nullable [] nulls;

  Vector(int size, boolean @Nullable [] nulls) {
    this.size = size;
    this.nulls = nulls;
  }

  /** A vector of boxed values. */
  public static Vector of(DataType type, List<? extends @Nullable Object> values) {
    VectorBuilder builder = VectorBuilder.create(type, values.size());
    values.forEach(builder::append);
    return builder.build();
  }

  /** A vector that repeats one boxed value. */
  public static Vector repeat(DataType type, @Nullable Object value, int size) {
    return of(type, Collections.singletonList(value)).take(new int[size], size);
  }

  public final int size() {
    return size;
  }

  /** Which rows are NULL; absent when none is. */
  public final boolean @Nullable [] nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** The boxed value of a row. Not for hot loops. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : boxed(row);
  }

  /** The first {@code count} of the given rows, which may repeat and come in any order. */
  public final Vector take(int[] rows, int count) {
    boolean[] taken = null;
    if (nulls != null) {
      taken = new boolean[count];
      for (int i = 0; i < count; i++) {
        taken[i] = nulls[rows[i]];
      }
    }
    return gather(rows, count, taken);
  }

  /** The same values, with other rows marked NULL. */
  public abstract Vector withNulls(boolean @Nullable [] newNulls);

  /** Roughly the bytes that a compact copy would hold. */
  public abstract long sizeInBytes();

  abstract Object boxed(int row);

  abstract Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls);

  static long[] pick(long[] values, int[] rows, int count) {
    long[] picked = new long[count];
    for (int i = 0; i < count; i++) {
      picked[i] = values[rows[i]];
    }
    return picked;
  }

  static int[] pick(int[] values, int[] rows, int count) {
    int[] picked = new int[count];
    for (int i = 0; i < count; i++) {
      picked[i] = values[rows[i]];
    }
    return picked;
  }
}

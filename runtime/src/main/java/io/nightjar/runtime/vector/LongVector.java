package io.nightjar.runtime.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values that fit a long. */
public final class LongVector extends Vector {
  private final long[] values;

  public LongVector(int size, boolean @Nullable [] nulls, long[] values) {
    super(size, nulls);
    this.values = values;
  }

  public long[] values() {
    return values;
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] newNulls) {
    return new LongVector(size(), newNulls, values);
  }

  @Override
  public long sizeInBytes() {
    return (long) Long.BYTES * size();
  }

  @Override
  Object boxed(int row) {
    return values[row];
  }

  @Override
  Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new LongVector(count, takenNulls, pick(values, rows, count));
  }

  /** Collects longs. */
  public static final class Builder extends VectorBuilder {
    private long[] values;

    public Builder(int capacity) {
      super(capacity);
      values = new long[capacity];
    }

    public void appendLong(long value) {
      int row = reserve(1);
      values[row] = value;
    }

    @Override
    void appendBoxed(Object value) {
      appendLong((Long) value);
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
      System.arraycopy(((LongVector) source).values, from, values, at, count);
    }

    @Override
    void copy(Vector source, int[] rows, int from, int count, int at) {
      long[] sourceValues = ((LongVector) source).values;
      for (int i = 0; i < count; i++) {
        values[at + i] = sourceValues[rows[from + i]];
      }
    }

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }

    @Override
    public long sizeInBytes() {
      return (long) Long.BYTES * size();
    }

    @Override
    public LongVector build() {
      return new LongVector(size(), nulls(), values);
    }
  }
}

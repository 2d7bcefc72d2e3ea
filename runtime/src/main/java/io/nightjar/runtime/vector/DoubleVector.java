package io.nightjar.runtime.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Floating-point values. */
public final class DoubleVector extends Vector {
  private final double[] values;

  public DoubleVector(int size, boolean @Nullable [] nulls, double[] values) {
    super(size, nulls);
    this.values = values;
  }

  public double[] values() {
    return values;
  }

  @Override
  public DoubleVector withNulls(boolean @Nullable [] newNulls) {
    return new DoubleVector(size(), newNulls, values);
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * size();
  }

  @Override
  Object boxed(int row) {
    return values[row];
  }

  @Override
  Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls) {
    double[] picked = new double[count];
    for (int i = 0; i < count; i++) {
      picked[i] = values[rows[i]];
    }
    return new DoubleVector(count, takenNulls, picked);
  }

  /** Collects doubles. */
  public static final class Builder extends VectorBuilder {
    private double[] values;

    public Builder(int capacity) {
      super(capacity);
      values = new double[capacity];
    }

    public void appendDouble(double value) {
      int row = reserve(1);
      values[row] = value;
    }

    @Override
    void appendBoxed(Object value) {
      appendDouble((Double) value);
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
      System.arraycopy(((DoubleVector) source).values, from, values, at, count);
    }

    @Override
    void copy(Vector source, int[] rows, int from, int count, int at) {
      double[] sourceValues = ((DoubleVector) source).values;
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
      return (long) Double.BYTES * size();
    }

    @Override
    public DoubleVector build() {
      return new DoubleVector(size(), nulls(), values);
    }
  }
}

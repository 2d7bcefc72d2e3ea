package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arrays as ranges of one vector of elements; ranges may overlap and lie in any order. The elements
 * of a map are a {@link StructVector} of key and value.
 */
public final class ArrayVector extends Vector {
  private final Vector elements;
  private final int[] starts;
  private final int[] lengths;

  public ArrayVector(
      int size, boolean @Nullable [] nulls, Vector elements, int[] starts, int[] lengths) {
    super(size, nulls);
    this.elements = elements;
    this.starts = starts;
    this.lengths = lengths;
  }

  public Vector elements() {
    return elements;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  @Override
  public ArrayVector withNulls(boolean @Nullable [] newNulls) {
    return new ArrayVector(size(), newNulls, elements, starts, lengths);
  }

  @Override
  public long sizeInBytes() {
    long used = 0;
    for (int row = 0; row < size(); row++) {
      used += lengths[row];
    }
    return 2L * Integer.BYTES * size()
        + used * (elements.sizeInBytes() / Math.max(1, elements.size()));
  }

  @Override
  Object boxed(int row) {
    List<@Nullable Object> values = new ArrayList<>(lengths[row]);
    for (int i = 0; i < lengths[row]; i++) {
      values.add(elements.get(starts[row] + i));
    }
    return values;
  }

  @Override
  Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new ArrayVector(
        count, takenNulls, elements, pick(starts, rows, count), pick(lengths, rows, count));
  }

  /** Collects arrays: append to {@link #elements}, then call {@link #endArray}. */
  public static final class Builder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] starts;
    private int[] lengths;
    private int used;

    public Builder(DataType elementType, int capacity) {
      super(capacity);
      elements = create(elementType, capacity);
      starts = new int[capacity];
      lengths = new int[capacity];
    }

    public VectorBuilder elements() {
      return elements;
    }

    /** Appends the array of the elements added since the last one. */
    public void endArray() {
      close(reserve(1));
    }

    private void close(int row) {
      starts[row] = used;
      lengths[row] = elements.size() - used;
      used = elements.size();
    }

    private void set(int row, ArrayVector source, int sourceRow) {
      if (!source.isNull(sourceRow)) {
        elements.appendRange(source.elements, source.starts[sourceRow], source.lengths[sourceRow]);
        close(row);
      }
    }

    @Override
    void appendBoxed(Object value) {
      ((List<?>) value).forEach(elements::append);
      endArray();
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
      for (int i = 0; i < count; i++) {
        set(at + i, (ArrayVector) source, from + i);
      }
    }

    @Override
    void copy(Vector source, int[] rows, int from, int count, int at) {
      for (int i = 0; i < count; i++) {
        set(at + i, (ArrayVector) source, rows[from + i]);
      }
    }

    @Override
    void resize(int capacity) {
      starts = Arrays.copyOf(starts, capacity);
      lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    public long sizeInBytes() {
      return 2L * Integer.BYTES * size() + elements.sizeInBytes();
    }

    @Override
    public ArrayVector build() {
      return new ArrayVector(size(), nulls(), elements.build(), starts, lengths);
    }
  }
}

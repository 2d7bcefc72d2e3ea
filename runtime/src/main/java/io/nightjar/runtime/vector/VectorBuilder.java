package io.nightjar.runtime.vector;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Grows a vector by appending. Whatever is appended is copied. */
public abstract class VectorBuilder {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private int size;
  private int capacity;
  private boolean @Nullable [] nulls;

  VectorBuilder(int capacity) {
    this.capacity = capacity;
  }

  public static VectorBuilder create(DataType type, int capacity) {
    return switch (type.storage()) {
      case LONG -> new LongVector.Builder(capacity);
      case DOUBLE -> new DoubleVector.Builder(capacity);
      case WIDE -> new WideVector.Builder(capacity);
      case BYTES -> new BytesVector.Builder(capacity);
      case ARRAY -> new ArrayVector.Builder(type.elementType(), capacity);
      case STRUCT -> new StructVector.Builder(Field.types(type.fields()), capacity);
    };
  }

  public final int size() {
    return size;
  }

  public void appendNull() {
    int row = reserve(1);
    ensureNulls()[row] = true;
  }

  /** Appends a boxed value. */
  public final void append(@Nullable Object value) {
    if (value == null) {
      appendNull();
    } else {
      appendBoxed(value);
    }
  }

  /** Appends {@code count} consecutive rows of a vector. */
  public final void appendRange(Vector source, int from, int count) {
    int at = reserve(count);
    boolean[] sourceNulls = source.nulls();
    if (sourceNulls != null) {
      System.arraycopy(sourceNulls, from, ensureNulls(), at, count);
    }
    copy(source, from, count, at);
  }

  /** Appends the rows that {@code rows[from]} to {@code rows[from + count - 1]} name. */
  public final void appendRows(Vector source, int[] rows, int from, int count) {
    int at = reserve(count);
    boolean[] sourceNulls = source.nulls();
    if (sourceNulls != null) {
      boolean[] target = ensureNulls();
      for (int i = 0; i < count; i++) {
        target[at + i] = sourceNulls[rows[from + i]];
      }
    }
    copy(source, rows, from, count, at);
  }

  /** Roughly the bytes appended so far. */
  public abstract long sizeInBytes();

  /** The rows so far, without a copy. Appending more leaves the result as it is. */
  public abstract Vector build();

  abstract void appendBoxed(Object value);

  abstract void copy(Vector source, int from, int count, int at);

  abstract void copy(Vector source, int[] rows, int from, int count, int at);

  abstract void resize(int newCapacity);

  final boolean @Nullable [] nulls() {
    return nulls;
  }

  /** Adds rows and returns the first. It may replace the arrays, so read them afterwards. */
  final int reserve(int count) {
    if (count > capacity - size) {
      capacity = grown(capacity, (long) size + count);
      resize(capacity);
      if (nulls != null) {
        nulls = Arrays.copyOf(nulls, capacity);
      }
    }
    size += count;
    return size - count;
  }

  static int grown(int current, long needed) {
    if (needed > MAX_ARRAY_LENGTH) {
      throw new UserException(
          "one column of a batch or group of rows is larger than 2 GiB; split its values or groups");
    }
    return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, 2L * current));
  }

  private boolean[] ensureNulls() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }
}

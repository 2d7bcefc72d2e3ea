package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import io.nightjar.runtime.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One replaceable value for each group, at first NULL. */
abstract class ValueSlots {
  private static final int OBJECT_BYTES = 24;
  private static final int MIN_COMPACTED_BYTES = 4096;

  private boolean[] present = {};

  static ValueSlots of(DataType type) {
    return switch (type.storage()) {
      case LONG -> new Longs();
      case DOUBLE -> new Doubles();
      case WIDE -> new Wides();
      case BYTES -> new Strings();
      case ARRAY, STRUCT -> new Nested(type);
    };
  }

  final void ensureGroups(int groupCount) {
    if (groupCount > present.length) {
      present = GroupArrays.grow(present, groupCount);
      resize(present.length);
    }
  }

  final boolean isNull(int group) {
    return !present[group];
  }

  /** Copies a row's value, which may be NULL. */
  final void set(int group, Vector vector, int row) {
    present[group] = !vector.isNull(row);
    if (present[group]) {
      store(group, vector, row);
    }
  }

  final Vector read(int from, int count) {
    return read(from, count, GroupArrays.unmarked(present, from, count));
  }

  abstract Vector read(int from, int count, boolean @Nullable [] nulls);

  /** Compares a row's value with a group's. Neither is NULL. */
  abstract int compare(Vector vector, int row, int group);

  abstract long sizeInBytes();

  abstract void store(int group, Vector vector, int row);

  abstract void resize(int capacity);

  private static final class Longs extends ValueSlots {
    private long[] values = {};

    @Override
    Vector read(int from, int count, boolean @Nullable [] nulls) {
      return new LongVector(count, nulls, Arrays.copyOfRange(values, from, from + count));
    }

    @Override
    int compare(Vector vector, int row, int group) {
      return Long.compare(((LongVector) vector).values()[row], values[group]);
    }

    @Override
    long sizeInBytes() {
      return (Long.BYTES + 1L) * values.length;
    }

    @Override
    void store(int group, Vector vector, int row) {
      values[group] = ((LongVector) vector).values()[row];
    }

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }
  }

  private static final class Doubles extends ValueSlots {
    private double[] values = {};

    @Override
    Vector read(int from, int count, boolean @Nullable [] nulls) {
      return new DoubleVector(count, nulls, Arrays.copyOfRange(values, from, from + count));
    }

    @Override
    int compare(Vector vector, int row, int group) {
      return ValueOrder.compare(((DoubleVector) vector).values()[row], values[group]);
    }

    @Override
    long sizeInBytes() {
      return (Double.BYTES + 1L) * values.length;
    }

    @Override
    void store(int group, Vector vector, int row) {
      values[group] = ((DoubleVector) vector).values()[row];
    }

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }
  }

  private static final class Wides extends ValueSlots {
    private long[] high = {};
    private long[] low = {};

    @Override
    Vector read(int from, int count, boolean @Nullable [] nulls) {
      return new WideVector(
          count,
          nulls,
          Arrays.copyOfRange(high, from, from + count),
          Arrays.copyOfRange(low, from, from + count));
    }

    @Override
    int compare(Vector vector, int row, int group) {
      WideVector wide = (WideVector) vector;
      return Int128.compare(wide.high()[row], wide.low()[row], high[group], low[group]);
    }

    @Override
    long sizeInBytes() {
      return (2L * Long.BYTES + 1) * low.length;
    }

    @Override
    void store(int group, Vector vector, int row) {
      high[group] = ((WideVector) vector).high()[row];
      low[group] = ((WideVector) vector).low()[row];
    }

    @Override
    void resize(int capacity) {
      high = Arrays.copyOf(high, capacity);
      low = Arrays.copyOf(low, capacity);
    }
  }

  private static final class Strings extends ValueSlots {
    private byte[][] values = {};
    private long textBytes;

    @Override
    Vector read(int from, int count, boolean @Nullable [] nulls) {
      BytesVector.Builder builder = new BytesVector.Builder(count);
      for (int group = from; group < from + count; group++) {
        if (isNull(group)) {
          builder.appendNull();
        } else {
          builder.appendBytes(values[group], 0, values[group].length);
        }
      }
      return builder.build();
    }

    @Override
    int compare(Vector vector, int row, int group) {
      BytesVector strings = (BytesVector) vector;
      int start = strings.starts()[row];
      byte[] value = values[group];
      return Arrays.compareUnsigned(
          strings.data(), start, start + strings.lengths()[row], value, 0, value.length);
    }

    @Override
    long sizeInBytes() {
      return (long) OBJECT_BYTES * values.length + textBytes;
    }

    @Override
    void store(int group, Vector vector, int row) {
      BytesVector strings = (BytesVector) vector;
      int start = strings.starts()[row];
      int length = strings.lengths()[row];
      textBytes += length - (values[group] == null ? 0 : values[group].length);
      values[group] = Arrays.copyOfRange(strings.data(), start, start + length);
    }

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }
  }

  /** Appends each new value to one vector, which is compacted when most of it has been replaced. */
  private static final class Nested extends ValueSlots {
    private final DataType type;
    private VectorBuilder values;
    private @Nullable Vector built;
    private int[] positions = {};
    private long bytesAfterCompaction;

    Nested(DataType type) {
      this.type = type;
      values = VectorBuilder.create(type, 1);
      // Position 0 is that of the groups without a value.
      values.appendNull();
    }

    @Override
    Vector read(int from, int count, boolean @Nullable [] nulls) {
      return built()
          .take(Arrays.copyOfRange(positions, from, from + count), count)
          .withNulls(nulls);
    }

    @Override
    int compare(Vector vector, int row, int group) {
      return ValueOrder.compare(vector, row, built(), positions[group]);
    }

    @Override
    long sizeInBytes() {
      return (long) Integer.BYTES * positions.length + 2 * values.sizeInBytes();
    }

    @Override
    void store(int group, Vector vector, int row) {
      boolean replaces = positions[group] != 0;
      positions[group] = values.size();
      values.appendRange(vector, row, 1);
      built = null;
      if (replaces
          && values.sizeInBytes()
              > 2 * bytesAfterCompaction
                  + (long) Long.BYTES * positions.length
                  + MIN_COMPACTED_BYTES) {
        compact();
      }
    }

    @Override
    void resize(int capacity) {
      positions = Arrays.copyOf(positions, capacity);
    }

    private Vector built() {
      if (built == null) {
        built = values.build();
      }
      return built;
    }

    private void compact() {
      Vector old = values.build();
      values = VectorBuilder.create(type, 1);
      values.appendNull();
      for (int group = 0; group < positions.length; group++) {
        if (positions[group] != 0) {
          values.appendRange(old, positions[group], 1);
          positions[group] = values.size() - 1;
        }
      }
      bytesAfterCompaction = values.sizeInBytes();
    }
  }
}

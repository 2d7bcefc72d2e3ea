package io.nightjar.runtime.block;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import io.nightjar.runtime.vector.WideVector;
import java.util.ArrayList;
import java.util.List;

/** Reads the vectors that {@link ColumnEncoder} wrote. */
final class ColumnDecoder {
  private final BlockInput input;

  ColumnDecoder(BlockInput input) {
    this.input = input;
  }

  Vector read(DataType type, int size) {
    if (!input.readBoolean()) {
      return size == 0 ? VectorBuilder.create(type, 0).build() : readValues(type, size);
    }
    boolean[] nulls = input.readBits(size);
    int[] valueOfRow = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      valueOfRow[row] = nulls[row] ? 0 : count;
      count += nulls[row] ? 0 : 1;
    }
    return count == 0
        ? Vector.repeat(type, null, size)
        : readValues(type, count).take(valueOfRow, size).withNulls(nulls);
  }

  private Vector readValues(DataType type, int size) {
    return switch (type.storage()) {
      case LONG -> new LongVector(size, null, input.readLongs(size));
      case DOUBLE -> new DoubleVector(size, null, input.readDoubles(size));
      case WIDE -> readWides(size);
      case BYTES -> input.readBoolean() ? readCoded(size) : readText(size);
      case ARRAY -> readArrays(type.elementType(), size);
      case STRUCT -> readStructs(type.fields(), size);
    };
  }

  private Vector readWides(int size) {
    long[] low = input.readLongs(size);
    if (input.readBoolean()) {
      return new WideVector(size, null, input.readLongs(size), low);
    }
    long[] high = new long[size];
    for (int row = 0; row < size; row++) {
      high[row] = low[row] >> 63;
    }
    return new WideVector(size, null, high, low);
  }

  private Vector readCoded(int size) {
    BytesVector dictionary = readText(input.readInt());
    return BytesVector.coded(size, null, dictionary, input.readCounts(size));
  }

  private BytesVector readText(int size) {
    int[] lengths = input.readCounts(size);
    int[] starts = starts(input.position(), lengths);
    input.skip(starts[size] - starts[0]);
    return new BytesVector(size, null, input.data(), starts, lengths);
  }

  private Vector readArrays(DataType elementType, int size) {
    int[] lengths = input.readCounts(size);
    int[] starts = starts(0, lengths);
    return new ArrayVector(size, null, read(elementType, starts[size]), starts, lengths);
  }

  private Vector readStructs(List<Field> fields, int size) {
    List<Vector> vectors = new ArrayList<>(fields.size());
    for (Field field : fields) {
      vectors.add(read(field.type(), size));
    }
    return new StructVector(size, null, vectors);
  }

  /** Where each of some adjacent ranges starts, and then where the last one ends. */
  private static int[] starts(int first, int[] lengths) {
    int[] starts = new int[lengths.length + 1];
    int at = first;
    for (int i = 0; i < lengths.length; i++) {
      starts[i] = at;
      at += lengths[i];
    }
    starts[lengths.length] = at;
    return starts;
  }
}

package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.BigEndianDecimals;
import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.Type;

/** Writes values, none of them NULL, in the PLAIN encoding. */
final class PlainEncoder {
  private PlainEncoder() {}

  /** Booleans take a byte each here, until {@link #packBooleans}. */
  static void write(Type type, Vector values, OutputBuffer output) {
    int count = values.size();
    switch (type) {
      case BOOLEAN -> {
        for (int i = 0; i < count; i++) {
          output.write((int) ((LongVector) values).values()[i]);
        }
      }
      case INT32 -> writeInts(((LongVector) values).values(), count, output);
      case INT64 ->
          view(output, count).asLongBuffer().put(((LongVector) values).values(), 0, count);
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          output.writeIntLittleEndian(
              Float.floatToIntBits((float) ((DoubleVector) values).values()[i]));
        }
      }
      case DOUBLE ->
          view(output, count).asDoubleBuffer().put(((DoubleVector) values).values(), 0, count);
      case BYTE_ARRAY -> writeByteArrays((BytesVector) values, output);
      default -> {
        WideVector wide = (WideVector) values;
        int at = output.reserve((long) count * BigEndianDecimals.BYTES);
        for (int i = 0; i < count; i++) {
          BigEndianDecimals.put(
              output.data(), at + i * BigEndianDecimals.BYTES, wide.high()[i], wide.low()[i]);
        }
      }
    }
  }

  static void packBooleans(OutputBuffer buffer) {
    byte[] data = buffer.data();
    for (int from = 0; from < buffer.size(); from += 8) {
      int packed = 0;
      for (int i = from; i < Math.min(from + 8, buffer.size()); i++) {
        packed |= data[i] << (i - from);
      }
      data[from >> 3] = (byte) packed;
    }
    buffer.truncate((buffer.size() + 7) >> 3);
  }

  private static ByteBuffer view(OutputBuffer output, int words) {
    int at = output.reserve((long) words * Long.BYTES);
    return ByteBuffer.wrap(output.data(), at, words * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void writeInts(long[] values, int count, OutputBuffer output) {
    int at = output.reserve((long) count * Integer.BYTES);
    byte[] data = output.data();
    for (int i = 0; i < count; i++) {
      LittleEndian.putInt(data, at + i * Integer.BYTES, (int) values[i]);
    }
  }

  private static void writeByteArrays(BytesVector values, OutputBuffer output) {
    int at = output.reserve(values.sizeInBytes() - (long) Integer.BYTES * values.size());
    byte[] data = output.data();
    byte[] source = values.data();
    int[] starts = values.starts();
    int[] lengths = values.lengths();
    for (int i = 0; i < values.size(); i++) {
      LittleEndian.putInt(data, at, lengths[i]);
      System.arraycopy(source, starts[i], data, at + Integer.BYTES, lengths[i]);
      at += Integer.BYTES + lengths[i];
    }
  }
}

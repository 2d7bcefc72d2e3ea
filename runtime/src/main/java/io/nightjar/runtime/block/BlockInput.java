package io.nightjar.runtime.block;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads what {@link BlockOutput} wrote. */
final class BlockInput {
  private final byte[] data;
  private int position;

  BlockInput(byte[] data, int position) {
    this.data = data;
    this.position = position;
  }

  byte[] data() {
    return data;
  }

  int position() {
    return position;
  }

  /** Passes over bytes and returns where they start. */
  int skip(int bytes) {
    position += bytes;
    return position - bytes;
  }

  int readByte() {
    return data[position++];
  }

  boolean readBoolean() {
    return readByte() != 0;
  }

  int readInt() {
    return (int) longAt(skip(Integer.BYTES));
  }

  boolean[] readBits(int count) {
    int at = skip((count + 7) / Byte.SIZE);
    boolean[] bits = new boolean[count];
    for (int i = 0; i < count; i++) {
      bits[i] = ((data[at + (i >>> 3)] >> (i & 7)) & 1) != 0;
    }
    return bits;
  }

  double[] readDoubles(int count) {
    double[] values = new double[count];
    int bytes = count * Double.BYTES;
    ByteBuffer.wrap(data, skip(bytes), bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asDoubleBuffer()
        .get(values);
    return values;
  }

  long[] readLongs(int count) {
    long least = longAt(skip(Long.BYTES));
    int width = readByte();
    long mask = mask(width);
    int at = skip(count * width);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = least + (longAt(at + i * width) & mask);
    }
    return values;
  }

  int[] readCounts(int count) {
    int width = readByte();
    long mask = mask(width);
    int at = skip(count * width);
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = (int) (longAt(at + i * width) & mask);
    }
    return values;
  }

  private long longAt(int at) {
    return (long) BlockOutput.LONGS.get(data, at);
  }

  private static long mask(int width) {
    return width == Long.BYTES ? -1L : (1L << (width * Byte.SIZE)) - 1;
  }
}

package io.nightjar.runtime.block;

import io.nightjar.runtime.error.UserException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer of little-endian and packed numbers, which {@link BlockInput} reads. */
final class BlockOutput {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /**
   * Numbers of any width are stored and loaded as whole longs, which may reach this far past them.
   */
  static final int PADDING = Long.BYTES;

  private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

  private byte[] data = new byte[256];
  private int size;

  void clear() {
    size = 0;
  }

  ByteBuffer finish() {
    writeFixed(0, PADDING);
    return ByteBuffer.wrap(data, 0, size);
  }

  void writeByte(int value) {
    writeFixed(value, Byte.BYTES);
  }

  void writeBoolean(boolean value) {
    writeByte(value ? 1 : 0);
  }

  void writeInt(int value) {
    writeFixed(value, Integer.BYTES);
  }

  void writeBits(boolean[] bits, int count) {
    int at = reserve((count + 7L) / Byte.SIZE);
    Arrays.fill(data, at, size, (byte) 0);
    for (int i = 0; i < count; i++) {
      data[at + (i >>> 3)] |= (byte) ((bits[i] ? 1 : 0) << (i & 7));
    }
  }

  void writeDoubles(double[] values, int count) {
    int at = reserve((long) count * Double.BYTES);
    ByteBuffer.wrap(data, at, size - at)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asDoubleBuffer()
        .put(values, 0, count);
  }

  void writeLongs(long[] values, int count) {
    long least = values[0];
    long greatest = least;
    for (int i = 1; i < count; i++) {
      least = Math.min(least, values[i]);
      greatest = Math.max(greatest, values[i]);
    }
    int width = width(greatest - least);
    writeFixed(least, Long.BYTES);
    writeByte(width);
    int at = reserve((long) count * width);
    byte[] target = data;
    for (int i = 0; width > 0 && i < count; i++) {
      LONGS.set(target, at + i * width, values[i] - least);
    }
  }

  /** Writes numbers that are not negative. */
  void writeCounts(int[] values, int count) {
    int bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= values[i];
    }
    int width = width(bits);
    writeByte(width);
    int at = reserve((long) count * width);
    byte[] target = data;
    for (int i = 0; width > 0 && i < count; i++) {
      LONGS.set(target, at + i * width, (long) values[i]);
    }
  }

  /** Writes ranges of a buffer one after another. */
  void writeRanges(byte[] source, int[] starts, int[] lengths, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += lengths[i];
    }
    int at = reserve(total);
    byte[] target = data;
    for (int i = 0; i < count; i++) {
      int start = starts[i];
      int length = lengths[i];
      if (length <= Long.BYTES && start <= source.length - Long.BYTES) {
        LONGS.set(target, at, (long) LONGS.get(source, start));
      } else {
        System.arraycopy(source, start, target, at, length);
      }
      at += length;
    }
  }

  private void writeFixed(long value, int width) {
    int at = reserve(width);
    LONGS.set(data, at, value);
  }

  private static int width(long unsigned) {
    return (Long.SIZE - Long.numberOfLeadingZeros(unsigned) + 7) / Byte.SIZE;
  }

  /** Adds bytes and returns where they start. It may replace the array. */
  private int reserve(long bytes) {
    long needed = size + bytes + PADDING;
    if (needed > data.length) {
      if (needed > MAX_BYTES) {
        throw new UserException("one batch of rows is larger than 2 GiB; split its largest values");
      }
      data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * data.length)));
    }
    int at = size;
    size += (int) bytes;
    return at;
  }
}

package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.format.io.OutputBuffer;
import java.util.Arrays;

/** Collects levels or dictionary codes, and writes them as repeated and bit-packed runs. */
final class HybridEncoder {
  /** A shorter repeat saves little and slows readers down. */
  private static final int MIN_REPEAT = 32;

  private int[] values = {};
  private int size;

  /** How often the first value came before any other did. These are not stored. */
  private int leadingCount;

  private int leadingValue;

  int size() {
    return leadingCount + size;
  }

  void addRepeated(int value, int count) {
    if (size == 0 && (leadingCount == 0 || leadingValue == value)) {
      leadingValue = value;
      leadingCount += count;
    } else {
      int at = reserve(count);
      Arrays.fill(values, at, size, value);
    }
  }

  void add(int[] added, int count) {
    int at = reserve(count);
    System.arraycopy(added, 0, values, at, count);
  }

  /** The values given to {@link #add}. */
  int[] values() {
    return values;
  }

  private int reserve(int count) {
    if (values.length < size + count) {
      values = Arrays.copyOf(values, Math.max(size + count, 2 * size));
    }
    size += count;
    return size - count;
  }

  void clear() {
    size = 0;
    leadingCount = 0;
  }

  /** Writes the values and forgets them. */
  void drainTo(OutputBuffer output, int width) {
    writeRepeat(output, leadingValue, leadingCount, width);
    int packedFrom = 0;
    // Packed runs hold whole groups of eight, so a repeat can start only between groups.
    for (int at = 0; at < size; ) {
      int end = at + 1;
      while (end < size && values[end] == values[at]) {
        end++;
      }
      if (end - at >= MIN_REPEAT) {
        writePacked(output, packedFrom, at, width);
        writeRepeat(output, values[at], end - at, width);
        packedFrom = end;
        at = end;
      } else {
        at += 8;
      }
    }
    writePacked(output, packedFrom, size, width);
    clear();
  }

  private static void writeRepeat(OutputBuffer output, int value, int count, int width) {
    if (count > 0) {
      writeVarint(output, count << 1);
      for (int shift = 0; shift < width; shift += 8) {
        output.write(value >>> shift);
      }
    }
  }

  private void writePacked(OutputBuffer output, int from, int to, int width) {
    if (from == to) {
      return;
    }
    int groups = (to - from + 7) >> 3;
    writeVarint(output, (groups << 1) | 1);
    int at = output.reserve((long) groups * width + Long.BYTES);
    int end = at + groups * width;
    byte[] data = output.data();
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        LittleEndian.putInt(data, at, (int) word);
        at += Integer.BYTES;
        word >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    Arrays.fill(data, at, end, (byte) 0);
    LittleEndian.putInt(data, at, (int) word);
    output.truncate(end);
  }

  private static void writeVarint(OutputBuffer output, int value) {
    int rest = value;
    for (; (rest >>> 7) != 0; rest >>>= 7) {
      output.write(rest | 0x80);
    }
    output.write(rest);
  }
}

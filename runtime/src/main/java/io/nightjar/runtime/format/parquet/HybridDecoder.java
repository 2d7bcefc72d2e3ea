package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;
import java.util.Arrays;

/** Reads the mix of repeated and bit-packed runs that holds levels and dictionary codes. */
final class HybridDecoder {
  private final PageBytes page;
  private final byte[] data;
  private final int width;
  private final int mask;

  private int leftInRun;
  private boolean packed;
  private int repeated;
  private long bit;

  HybridDecoder(PageBytes page, int width) {
    if (width > Integer.SIZE) {
      throw new IllegalStateException("a page has codes of " + width + " bits");
    }
    this.page = page;
    this.data = page.data;
    this.width = width;
    this.mask = (int) ((1L << width) - 1);
  }

  /** The bits that values up to this one need. */
  static int widthOf(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  /** Passes over the next values if one run says that they all equal the given one. */
  boolean skipIfAll(int value, int count) {
    startRun();
    boolean all = !packed && repeated == value && leftInRun >= count;
    if (all) {
      leftInRun -= count;
    }
    return all;
  }

  void read(int[] values, int from, int count) {
    int end = from + count;
    for (int at = from; at < end; ) {
      startRun();
      int step = Math.min(leftInRun, end - at);
      if (packed) {
        unpack(values, at, at + step);
      } else {
        Arrays.fill(values, at, at + step, repeated);
      }
      consume(step);
      at += step;
    }
  }

  /** Passes over {@code count} values and gives those at some ascending positions among them. */
  int[] gather(int count, int[] positions, int picks) {
    int[] values = new int[picks];
    int picked = 0;
    for (int passed = 0; passed < count; ) {
      startRun();
      int step = Math.min(leftInRun, count - passed);
      long base = bit - (long) passed * width;
      passed += step;
      if (packed) {
        for (; picked < picks && positions[picked] < passed; picked++) {
          values[picked] = valueAt(base + (long) positions[picked] * width);
        }
      } else {
        for (; picked < picks && positions[picked] < passed; picked++) {
          values[picked] = repeated;
        }
      }
      consume(step);
    }
    return values;
  }

  void skip(int count) {
    for (int left = count; left > 0; ) {
      startRun();
      int step = Math.min(leftInRun, left);
      consume(step);
      left -= step;
    }
  }

  private void consume(int count) {
    leftInRun -= count;
    bit += (long) count * width;
  }

  private void startRun() {
    while (leftInRun == 0) {
      long header = page.readVarint();
      long length = header >>> 1;
      packed = (header & 1) == 1;
      if (packed) {
        // Some writers leave the unused end of the last run out.
        bit = 8L * page.advance(Math.min(length * width, page.end - page.position));
        leftInRun = Math.toIntExact(8 * length);
      } else {
        repeated = LittleEndian.getInt(data, page.advance((width + 7) >> 3)) & mask;
        leftInRun = Math.toIntExact(length);
      }
    }
  }

  private int valueAt(long position) {
    return (int) (LittleEndian.getLong(data, (int) (position >>> 3)) >>> (position & 7)) & mask;
  }

  private void unpack(int[] values, int from, int to) {
    int bits = width;
    int valueMask = mask;
    long position = bit;
    int at = from;
    // One load gives at least 57 bits wherever it starts in a byte.
    if (bits <= 14) {
      for (; at < to - 3; at += 4, position += 4L * bits) {
        long word = LittleEndian.getLong(data, (int) (position >>> 3)) >>> (position & 7);
        values[at] = (int) word & valueMask;
        values[at + 1] = (int) (word >>> bits) & valueMask;
        values[at + 2] = (int) (word >>> (2 * bits)) & valueMask;
        values[at + 3] = (int) (word >>> (3 * bits)) & valueMask;
      }
    } else if (bits <= 28) {
      for (; at < to - 1; at += 2, position += 2L * bits) {
        long word = LittleEndian.getLong(data, (int) (position >>> 3)) >>> (position & 7);
        values[at] = (int) word & valueMask;
        values[at + 1] = (int) (word >>> bits) & valueMask;
      }
    }
    for (; at < to; at++, position += bits) {
      values[at] = valueAt(position);
    }
  }
}

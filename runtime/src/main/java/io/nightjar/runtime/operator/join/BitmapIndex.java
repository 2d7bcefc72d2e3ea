package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.operator.hash.KeyIndex;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import java.util.List;

/**
 * Long keys that lie close together, as one bit for each value in their range. A key's id is the
 * number of bits set before its own. It is many times smaller than a hash table, so it stays
 * cached.
 */
final class BitmapIndex implements KeyIndex {
  private static final int WORD_SHIFT = 6;
  private static final int MAX_BITS_PER_ROW = 256;

  /** A range this small is worth a bitmap however few keys it holds. */
  private static final long SMALL_RANGE = 1 << 21;

  private static final long MAX_RANGE = 1L << 35;

  private final long min;
  private final long range;
  private final long[] words;
  private final int[] bitsBefore;
  private final int size;

  /** Indexes a column in which no value is NULL, or outside the bounds. */
  BitmapIndex(List<Batch> keys, int column, long min, long max) {
    this.min = min;
    this.range = max - min + 1;
    words = new long[(int) (range >>> WORD_SHIFT) + 1];
    for (Batch batch : keys) {
      mark(((LongVector) batch.column(column)).values(), batch.size());
    }
    bitsBefore = new int[words.length];
    int count = 0;
    for (int word = 0; word < words.length; word++) {
      bitsBefore[word] = count;
      count += Long.bitCount(words[word]);
    }
    size = count;
  }

  static boolean suits(long min, long max, long rowCount) {
    long span = max - min;
    return min <= max
        && span >= 0
        && span < Math.min(MAX_RANGE, Math.max(SMALL_RANGE, MAX_BITS_PER_ROW * rowCount));
  }

  static long bytesFor(long min, long max) {
    return ((max - min) >>> WORD_SHIFT) * (Long.BYTES + Integer.BYTES);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long sizeInBytes() {
    return bytesFor(0, range);
  }

  @Override
  public int find(Batch keys, long[] scratch, int[] rowsOut, int[] idsOut) {
    int count = select(keys, scratch, rowsOut);
    rank(((LongVector) keys.column(0)).values(), rowsOut, count, idsOut);
    return count;
  }

  @Override
  public int select(Batch keys, long[] scratch, int[] rowsOut) {
    LongVector column = (LongVector) keys.column(0);
    int count = selectSet(column.values(), keys.size(), rowsOut);
    boolean[] nulls = column.nulls();
    if (nulls != null) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        rowsOut[kept] = rowsOut[i];
        kept += nulls[rowsOut[i]] ? 0 : 1;
      }
      count = kept;
    }

    return count;
  }

  private void mark(long[] values, int count) {
    for (int row = 0; row < count; row++) {
      long offset = values[row] - min;
      words[(int) (offset >>> WORD_SHIFT)] |= 1L << offset;
    }
  }

  private int selectSet(long[] values, int rowCount, int[] rowsOut) {
    long[] bits = words;
    long first = min;
    long last = range - 1;
    for (int row = 0; row < rowCount; row++) {
      long offset = values[row] - first;
      rowsOut[row] =
          offset >= 0 && offset <= last
              ? (int) (bits[(int) (offset >>> WORD_SHIFT)] >>> offset) & 1
              : 0;
    }
    return Rows.listOnes(rowsOut, rowCount);
  }

  private void rank(long[] values, int[] rows, int count, int[] idsOut) {
    if (size == range) {
      for (int i = 0; i < count; i++) {
        idsOut[i] = (int) (values[rows[i]] - min);
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      long offset = values[rows[i]] - min;
      int word = (int) (offset >>> WORD_SHIFT);
      idsOut[i] = bitsBefore[word] + Long.bitCount(words[word] & ((1L << offset) - 1));
    }
  }
}

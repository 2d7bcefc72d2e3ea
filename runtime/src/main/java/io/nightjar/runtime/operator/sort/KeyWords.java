package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Normalized keys: a value as a series of longs, whose signed order word by word is the value's.
 * Longs and doubles have one word, wide decimals two, and strings one for every seven bytes.
 */
final class KeyWords {
  private static final VarHandle BIG_ENDIAN_LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /**
   * A string's word holds this much text, then how many bytes were left, up to one more than that.
   */
  private static final int TEXT_BYTES = 7;

  private KeyWords() {}

  static boolean supports(Vector column) {
    return !(column instanceof ArrayVector || column instanceof StructVector);
  }

  /** Whether the value of a row has a word after the one at {@code depth}. */
  static boolean continues(Vector column, int row, int depth) {
    return column instanceof BytesVector strings
        ? strings.lengths()[row] - depth * TEXT_BYTES > TEXT_BYTES
        : column instanceof WideVector && depth == 0;
  }

  /** Sets {@code words[i]} to the word at {@code depth} of {@code rows[i]}, over a range. */
  static void load(
      Vector column, boolean descending, int depth, int[] rows, int from, int to, long[] words) {
    long flip = descending ? -1L : 0L;
    if (column instanceof LongVector longs) {
      loadLongs(longs.values(), flip, rows, from, to, words);
    } else if (column instanceof BytesVector strings) {
      loadText(strings, depth * TEXT_BYTES, flip ^ Long.MIN_VALUE, rows, from, to, words);
    } else if (column instanceof DoubleVector doubles) {
      loadDoubles(doubles.values(), flip, rows, from, to, words);
    } else if (depth == 0) {
      loadLongs(((WideVector) column).high(), flip, rows, from, to, words);
    } else {
      loadLongs(((WideVector) column).low(), flip ^ Long.MIN_VALUE, rows, from, to, words);
    }
  }

  private static void loadLongs(
      long[] values, long flip, int[] rows, int from, int to, long[] words) {
    for (int i = from; i < to; i++) {
      words[i] = values[rows[i]] ^ flip;
    }
  }

  private static void loadDoubles(
      double[] values, long flip, int[] rows, int from, int to, long[] words) {
    for (int i = from; i < to; i++) {
      // Adding zero turns -0.0 into 0.0, and every NaN gets the same bits, above infinity's.
      long bits = Double.doubleToLongBits(values[rows[i]] + 0.0);
      words[i] = bits ^ ((bits >> 63) >>> 1) ^ flip;
    }
  }

  private static void loadText(
      BytesVector strings, int offset, long flip, int[] rows, int from, int to, long[] words) {
    byte[] data = strings.data();
    int[] starts = strings.starts();
    int[] lengths = strings.lengths();
    for (int i = from; i < to; i++) {
      int start = starts[rows[i]] + offset;
      int left = Math.min(lengths[rows[i]] - offset, TEXT_BYTES + 1);
      int used = Math.min(left, TEXT_BYTES);
      long text = 0;
      if (start <= data.length - Long.BYTES) {
        text = (long) BIG_ENDIAN_LONGS.get(data, start) & ~(-1L >>> (used * Byte.SIZE));
      } else {
        for (int at = 0; at < used; at++) {
          text |= (data[start + at] & 0xFFL) << ((TEXT_BYTES - at) * Byte.SIZE);
        }
      }
      words[i] = (text | left) ^ flip;
    }
  }
}

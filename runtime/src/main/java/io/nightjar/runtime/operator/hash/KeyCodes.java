package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Reduces each row's keys to one long that depends on those keys alone.
 *
 * <p>The columns share 63 bits equally. If every value fits its share, as everyday numbers and
 * short strings do, the code is the values side by side: it is not negative, and no other key has
 * it. Any other row's code is its hash with the sign bit set, which other keys may share.
 */
final class KeyCodes {
  private static final int CODE_BITS = Long.SIZE - 1;
  private static final int MIN_COLUMN_BITS = 7;
  private static final int LENGTH_BITS = 3;

  /** Lets small negative numbers fit, which often stand for "unknown". Zero is left for NULL. */
  private static final int BIAS = 16;

  private final int columnBits;
  private final boolean packable;

  KeyCodes(List<DataType> types) {
    columnBits = CODE_BITS / Math.max(1, types.size());
    packable =
        columnBits >= MIN_COLUMN_BITS
            && types.stream()
                .allMatch(
                    type -> type.storage() == Storage.LONG || type.storage() == Storage.BYTES);
  }

  /** Fills in each row's code, and says whether all are exact. */
  boolean encode(Batch keys, long[] codesOut) {
    int size = keys.size();
    long signs = packable ? 0 : Long.MIN_VALUE;
    if (keys.width() == 1 && keys.column(0) instanceof LongVector longs && longs.nulls() == null) {
      signs = packAlone(longs.values(), size, codesOut);
    } else {
      Arrays.fill(codesOut, 0, size, signs);
      for (int index = 0; packable && index < keys.width(); index++) {
        signs = pack(keys.column(index), size, codesOut);
      }
    }
    if (signs >= 0) {
      return true;
    }
    long[] hashes = KeyHashes.of(keys);
    for (int row = 0; row < size; row++) {
      codesOut[row] = codesOut[row] < 0 ? hashes[row] | Long.MIN_VALUE : codesOut[row];
    }
    return false;
  }

  /** The code to try after another key was found to hold this one. */
  static long alternative(long code) {
    return KeyHashes.combine(code, 0) | Long.MIN_VALUE;
  }

  private static long packAlone(long[] values, int size, long[] codes) {
    long signs = 0;
    for (int row = 0; row < size; row++) {
      long digit = values[row] + BIAS;
      long code = digit | ((digit - 1) & Long.MIN_VALUE);
      codes[row] = code;
      signs |= code;
    }
    return signs;
  }

  /** Shifts a column into the codes, and returns a negative number if any code is negative. */
  private long pack(Vector column, int size, long[] codes) {
    boolean[] nulls = column.nulls();
    long signs = 0;
    if (column instanceof LongVector longs) {
      long[] values = longs.values();
      for (int row = 0; row < size; row++) {
        long digit = values[row] + BIAS;
        digit |= (digit - 1) & Long.MIN_VALUE;
        codes[row] = append(codes[row], nulls != null && nulls[row] ? 0 : digit);
        signs |= codes[row];
      }
      return signs;
    }
    BytesVector strings = (BytesVector) column;
    byte[] data = strings.data();
    int[] starts = strings.starts();
    int[] lengths = strings.lengths();
    int maxLength = (columnBits - LENGTH_BITS - 1) / Byte.SIZE;
    for (int row = 0; row < size; row++) {
      int length = lengths[row];
      long digit = -1;
      if (nulls != null && nulls[row]) {
        digit = 0;
      } else if (length <= maxLength) {
        digit = (KeyHashes.shortWord(data, starts[row], length) << LENGTH_BITS | length) + 1;
      }
      codes[row] = append(codes[row], digit);
      signs |= codes[row];
    }
    return signs;
  }

  /** Keeps the code's sign, and sets it if the digit does not fit. */
  private long append(long code, long digit) {
    long misfit = code | -(digit >>> columnBits);
    return code << columnBits | digit | (misfit & Long.MIN_VALUE);
  }
}

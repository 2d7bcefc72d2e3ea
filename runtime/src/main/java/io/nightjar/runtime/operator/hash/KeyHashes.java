package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.vector.ArrayElements;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Hashes of rows' keys. Keys that SQL groups together hash alike: both zeros, all NaNs, all NULLs.
 *
 * <p>A hash depends on the values alone, so every process computes the same one, and any of its
 * bits may route rows. Tables and spill files mix it again before they use it.
 */
public final class KeyHashes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  static final long SEED = 0x2545F4914F6CDD1DL;
  private static final long NULL_WORD = 0x6A09E667F3BCC909L;

  private KeyHashes() {}

  /** One hash for each row of the batch. */
  public static long[] of(Batch batch, List<Integer> columns) {
    return of(batch.project(columns));
  }

  /** One hash for each row, over all of its columns. */
  static long[] of(Batch keys) {
    return of(keys.columns(), keys.size());
  }

  private static long[] of(List<Vector> columns, int size) {
    long[] hashes = new long[size];
    for (Vector column : columns) {
      long[] words = words(column, size);
      boolean[] nulls = column.nulls();
      if (nulls == null) {
        for (int row = 0; row < size; row++) {
          hashes[row] = combine(hashes[row], words[row]);
        }
      } else {
        for (int row = 0; row < size; row++) {
          hashes[row] = combine(hashes[row], nulls[row] ? NULL_WORD : words[row]);
        }
      }
    }
    return hashes;
  }

  /** Folds a word into a hash, so that each bit of either changes about half of the result's. */
  static long combine(long hash, long word) {
    long mixed = (hash + SEED) ^ word;
    mixed = (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 29)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 32);
  }

  /** The bits of a double, the same for both zeros and for all NaNs. */
  static long canonicalBits(double value) {
    return Double.doubleToLongBits(value + 0.0);
  }

  /** Up to seven bytes as a little-endian number. */
  static long shortWord(byte[] data, int start, int length) {
    if (data.length - start >= Long.BYTES) {
      return (long) WORDS.get(data, start) & ((1L << (length * Byte.SIZE)) - 1);
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (data[start + i] & 0xFF);
    }
    return word;
  }

  /** For each row that is not NULL, a word that equal values share. */
  private static long[] words(Vector column, int size) {
    if (column instanceof LongVector longs) {
      return longs.values();
    } else if (column instanceof BytesVector strings) {
      return stringWords(strings, size);
    } else if (column instanceof StructVector structs) {
      return of(structs.fields(), size);
    } else if (column instanceof ArrayVector arrays) {
      return arrayWords(arrays, size);
    }
    long[] words = new long[size];
    if (column instanceof WideVector wide) {
      for (int row = 0; row < size; row++) {
        words[row] = combine(wide.low()[row], 0) + wide.high()[row];
      }
    } else {
      double[] values = ((DoubleVector) column).values();
      for (int row = 0; row < size; row++) {
        words[row] = canonicalBits(values[row]);
      }
    }
    return words;
  }

  private static long[] stringWords(BytesVector strings, int size) {
    long[] words = new long[size];
    BytesVector.Coding coding = strings.coding();
    if (coding != null && coding.dictionary().size() < size) {
      long[] entries = stringWords(coding.dictionary(), coding.dictionary().size());
      int[] codes = coding.codes();
      for (int row = 0; row < size; row++) {
        words[row] = entries[codes[row]];
      }
      return words;
    }
    byte[] data = strings.data();
    int[] starts = strings.starts();
    int[] lengths = strings.lengths();
    for (int row = 0; row < size; row++) {
      words[row] = stringWord(data, starts[row], lengths[row]);
    }
    return words;
  }

  private static long stringWord(byte[] data, int start, int length) {
    long hash = length * SEED;
    int end = start + length;
    int at = start;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      hash = combine(hash, (long) WORDS.get(data, at));
    }
    return hash ^ shortWord(data, at, end - at);
  }

  private static long[] arrayWords(ArrayVector arrays, int size) {
    long[] words = new long[size];
    // The rows may use few of the elements, as after a filter.
    ArrayElements cursor = new ArrayElements(arrays, false);
    while (cursor.advance()) {
      long[] elements = of(List.of(cursor.elements()), cursor.count());
      int[] rows = cursor.rows();
      for (int i = 0; i < elements.length; i++) {
        words[rows[i]] = combine(words[rows[i]], elements[i]);
      }
    }
    return words;
  }
}

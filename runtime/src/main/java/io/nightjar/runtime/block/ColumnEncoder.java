package io.nightjar.runtime.block;

import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;

/** Writes vectors in the layout that {@link BlockCodec} describes. */
final class ColumnEncoder {
  private final BlockOutput output;
  // For each dictionary entry, one more than its code in this block; all zero between columns.
  private int[] blockCodes = {};

  ColumnEncoder(BlockOutput output) {
    this.output = output;
  }

  void write(Vector vector, int size) {
    boolean[] nulls = vector.nulls();
    if (nulls != null) {
      int[] present = new int[size];
      int count = 0;
      for (int row = 0; row < size; row++) {
        present[count] = row;
        count += nulls[row] ? 0 : 1;
      }
      if (count < size) {
        output.writeBoolean(true);
        output.writeBits(nulls, size);
        writeValues(vector.withNulls(null).take(present, count), count);
        return;
      }
    }
    output.writeBoolean(false);
    writeValues(vector, size);
  }

  private void writeValues(Vector vector, int size) {
    if (size == 0) {
      return;
    }
    if (vector instanceof LongVector longs) {
      output.writeLongs(longs.values(), size);
    } else if (vector instanceof DoubleVector doubles) {
      output.writeDoubles(doubles.values(), size);
    } else if (vector instanceof WideVector wides) {
      writeWides(wides.high(), wides.low(), size);
    } else if (vector instanceof BytesVector strings) {
      writeStrings(strings, size);
    } else if (vector instanceof ArrayVector arrays) {
      writeArrays(arrays, size);
    } else {
      for (Vector field : ((StructVector) vector).fields()) {
        write(field, size);
      }
    }
  }

  private void writeWides(long[] high, long[] low, int size) {
    long beyondSign = 0;
    for (int row = 0; row < size; row++) {
      beyondSign |= high[row] ^ (low[row] >> 63);
    }
    output.writeLongs(low, size);
    output.writeBoolean(beyondSign != 0);
    if (beyondSign != 0) {
      output.writeLongs(high, size);
    }
  }

  private void writeStrings(BytesVector strings, int size) {
    BytesVector.Coding coding = strings.coding();
    if (coding == null || !tryWriteCoded(coding, size)) {
      output.writeBoolean(false);
      writeText(strings, size);
    }
  }

  /** Keeps the coding if the rows use each entry twice on average. */
  private boolean tryWriteCoded(BytesVector.Coding coding, int size) {
    BytesVector dictionary = coding.dictionary();
    if (blockCodes.length < dictionary.size()) {
      blockCodes = new int[dictionary.size()];
    }
    int[] sourceCodes = coding.codes();
    int[] codes = new int[size];
    int[] entries = new int[Math.min(dictionary.size(), size / 2) + 1];
    int entryCount = 0;
    for (int row = 0; row < size && entryCount < entries.length; row++) {
      int entry = sourceCodes[row];
      if (blockCodes[entry] == 0) {
        entries[entryCount++] = entry;
        blockCodes[entry] = entryCount;
      }
      codes[row] = blockCodes[entry] - 1;
    }
    for (int i = 0; i < entryCount; i++) {
      blockCodes[entries[i]] = 0;
    }
    if (entryCount == entries.length) {
      return false;
    }
    output.writeBoolean(true);
    output.writeInt(entryCount);
    writeText((BytesVector) dictionary.take(entries, entryCount), entryCount);
    output.writeCounts(codes, size);
    return true;
  }

  private void writeText(BytesVector strings, int size) {
    output.writeCounts(strings.lengths(), size);
    output.writeRanges(strings.data(), strings.starts(), strings.lengths(), size);
  }

  private void writeArrays(ArrayVector arrays, int size) {
    int[] starts = arrays.starts();
    int[] lengths = arrays.lengths();
    int total = 0;
    for (int row = 0; row < size; row++) {
      total = Math.addExact(total, lengths[row]);
    }
    int[] elements = new int[total];
    int at = 0;
    for (int row = 0; row < size; row++) {
      for (int i = 0; i < lengths[row]; i++) {
        elements[at++] = starts[row] + i;
      }
    }
    output.writeCounts(lengths, size);
    write(arrays.elements().take(elements, total), total);
  }
}

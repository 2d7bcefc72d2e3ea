package io.nightjar.runtime.operator.hash;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import java.util.Arrays;

/** Remembers the id of each combination of dictionary codes, so that their text is read once. */
final class DictionaryCache {
  private static final int MAX_COMBINATIONS = 1 << 18;

  private BytesVector[] dictionaries = {};
  // An id plus one for each combination; empty until the dictionaries are worth it.
  private int[] ids = {};
  private int[] combinations = {};
  private long rowsSeen;

  long sizeInBytes() {
    return (long) Integer.BYTES * ids.length;
  }

  /**
   * Whether all keys are coded, by dictionaries that are small beside the rows they have served.
   */
  @SuppressWarnings("ReferenceEquality")
  boolean accepts(Batch keys) {
    if (dictionaries.length != keys.width()) {
      dictionaries = new BytesVector[keys.width()];
    }
    long combinationCount = 1;
    for (int index = 0; index < keys.width(); index++) {
      BytesVector.Coding coding =
          keys.column(index) instanceof BytesVector strings ? strings.coding() : null;
      if (coding == null) {
        return false;
      }
      if (coding.dictionary() != dictionaries[index]) {
        dictionaries[index] = coding.dictionary();
        ids = new int[0];
        rowsSeen = 0;
      }
      combinationCount *= coding.dictionary().size() + 1;
      if (combinationCount > MAX_COMBINATIONS) {
        return false;
      }
    }
    rowsSeen += keys.size();
    if (ids.length == 0 && combinationCount <= rowsSeen) {
      ids = new int[(int) combinationCount];
    }
    return ids.length > 0;
  }

  /** Fills in the known ids of an accepted batch, and returns the other rows. */
  int[] lookUp(Batch keys, int[] idsOut) {
    int size = keys.size();
    if (combinations.length < size) {
      combinations = new int[size];
    }
    Arrays.fill(combinations, 0, size, 0);
    for (int index = 0; index < keys.width(); index++) {
      combine((BytesVector) keys.column(index), size);
    }
    int missedCount = 0;
    for (int row = 0; row < size; row++) {
      int id = ids[combinations[row]] - 1;
      idsOut[row] = id;
      missedCount += id >>> 31;
    }
    int[] missed = new int[missedCount];
    for (int row = 0, listed = 0; listed < missedCount; row++) {
      missed[listed] = row;
      listed += idsOut[row] >>> 31;
    }
    return missed;
  }

  /** Completes the last look-up with the ids of the rows that it missed. */
  void remember(int[] missed, int[] missedIds, int[] idsOut) {
    for (int i = 0; i < missed.length; i++) {
      idsOut[missed[i]] = missedIds[i];
      ids[combinations[missed[i]]] = missedIds[i] + 1;
    }
  }

  private void combine(BytesVector strings, int size) {
    BytesVector.Coding coding = requireNonNull(strings.coding());
    int[] codes = coding.codes();
    int[] combined = combinations;
    boolean[] nulls = strings.nulls();
    int nullCode = coding.dictionary().size();
    if (nulls == null) {
      for (int row = 0; row < size; row++) {
        combined[row] = combined[row] * (nullCode + 1) + codes[row];
      }
    } else {
      for (int row = 0; row < size; row++) {
        combined[row] = combined[row] * (nullCode + 1) + (nulls[row] ? nullCode : codes[row]);
      }
    }
  }
}

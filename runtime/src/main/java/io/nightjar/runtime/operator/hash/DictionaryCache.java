package io.nightjar.runtime.operator.hash;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the id of each combination of dictionary codes, so that their text is read once. Beside
 * coded strings a key may have integers of a narrow range, such as years.
 */
final class DictionaryCache {
  private static final int MAX_COMBINATIONS = 1 << 18;

  private final Domain[] domains;
  // An id plus one for each combination; empty until the domains are worth it.
  private int[] ids = {};
  private int[] combinations = {};
  private long rowsSeen;
  private boolean hasWideIntegers;

  /** The values of one column: a dictionary's codes, or else a range. One more stands for NULL. */
  private record Domain(@Nullable BytesVector dictionary, long first, int size) {}

  DictionaryCache(int width) {
    domains = new Domain[width];
    Arrays.fill(domains, new Domain(null, 0, 0));
  }

  long sizeInBytes() {
    return (long) Integer.BYTES * ids.length;
  }

  /** Whether the keys have few combinations, beside the rows that their domains have served. */
  boolean accepts(Batch keys) {
    if (hasWideIntegers || !isCoded(keys)) {
      return false;
    }
    long combinationCount = 1;
    for (int index = 0; index < domains.length && combinationCount <= MAX_COMBINATIONS; index++) {
      Domain domain = domain(keys.column(index), domains[index], keys.size());
      if (!domain.equals(domains[index])) {
        domains[index] = domain;
        ids = new int[0];
        rowsSeen = 0;
      }
      combinationCount *= domain.size() + 1L;
    }
    rowsSeen += keys.size();
    if (ids.length == 0 && combinationCount <= Math.min(MAX_COMBINATIONS, 4 * rowsSeen)) {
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
    for (int index = 0; index < domains.length; index++) {
      Vector column = keys.column(index);
      combine(
          digits(column, domains[index], size, idsOut),
          column.nulls(),
          domains[index].size(),
          size);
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

  private static boolean isCoded(Batch keys) {
    boolean anyCoded = false;
    for (int index = 0; index < keys.width(); index++) {
      if (keys.column(index) instanceof BytesVector strings && strings.coding() != null) {
        anyCoded = true;
      } else if (!(keys.column(index) instanceof LongVector)) {
        return false;
      }
    }
    return anyCoded;
  }

  /** A domain that holds the column's values. A range only ever widens. */
  private Domain domain(Vector column, Domain known, int size) {
    if (column instanceof BytesVector strings) {
      BytesVector dictionary = requireNonNull(strings.coding()).dictionary();
      return new Domain(dictionary, 0, dictionary.size());
    }
    long[] values = ((LongVector) column).values();
    long low = known.size() == 0 ? Long.MAX_VALUE : known.first();
    long high = known.size() == 0 ? Long.MIN_VALUE : known.first() + known.size() - 1;
    for (int row = 0; row < size; row++) {
      if ((values[row] < low || values[row] > high) && !column.isNull(row)) {
        low = Math.min(low, values[row]);
        high = Math.max(high, values[row]);
      }
    }
    if (low > high) {
      return known;
    }
    boolean wide = Long.compareUnsigned(high - low, MAX_COMBINATIONS) >= 0;
    hasWideIntegers |= wide;
    return new Domain(null, low, wide ? Integer.MAX_VALUE : (int) (high - low + 1));
  }

  private static int[] digits(Vector column, Domain domain, int size, int[] scratch) {
    if (column instanceof BytesVector strings) {
      return requireNonNull(strings.coding()).codes();
    }
    long[] values = ((LongVector) column).values();
    for (int row = 0; row < size; row++) {
      scratch[row] = (int) (values[row] - domain.first());
    }
    return scratch;
  }

  private void combine(int[] digits, boolean @Nullable [] nulls, int nullDigit, int size) {
    int[] combined = combinations;
    if (nulls == null) {
      for (int row = 0; row < size; row++) {
        combined[row] = combined[row] * (nullDigit + 1) + digits[row];
      }
    } else {
      for (int row = 0; row < size; row++) {
        combined[row] = combined[row] * (nullDigit + 1) + (nulls[row] ? nullDigit : digits[row]);
      }
    }
  }
}

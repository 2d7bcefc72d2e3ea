package io.nightjar.runtime.operator.sort;

import java.util.Arrays;

/**
 * Sorts ranges of words, and the rows beside them, stably. It splits on the most significant bits
 * in which a range's words differ, so that narrow or skewed keys take few passes.
 */
final class RadixSorter {
  private static final int INSERTION_LIMIT = 40;
  private static final int MAX_DIGIT_BITS = 11;

  private final long[] words;
  private final int[] rows;
  private final long[] spareWords;
  private final int[] spareRows;
  private final int[] offsets;

  RadixSorter(long[] words, int[] rows) {
    this.words = words;
    this.rows = rows;
    spareWords = new long[rows.length];
    spareRows = new int[rows.length];
    offsets = new int[1 << digitBits(rows.length)];
  }

  void sort(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(from, to);
      return;
    }
    long least = words[from];
    long greatest = least;
    boolean sorted = true;
    for (int i = from + 1; i < to; i++) {
      sorted &= words[i] >= greatest;
      least = Math.min(least, words[i]);
      greatest = Math.max(greatest, words[i]);
    }
    if (sorted) {
      return;
    }
    int rangeBits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    int shift = Math.max(0, rangeBits - digitBits(to - from));
    distribute(from, to, least, shift, (int) ((greatest - least) >>> shift) + 1);
    if (shift > 0) {
      sortBuckets(from, to, least, shift);
    }
  }

  /**
   * Moves the rows with a mark before or behind the others, and returns where the second kind
   * starts.
   */
  int split(int from, int to, boolean[] marks, boolean markedFirst) {
    int kept = from;
    int moved = 0;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      if (marks[row] == markedFirst) {
        rows[kept++] = row;
      } else {
        spareRows[moved++] = row;
      }
    }
    System.arraycopy(spareRows, 0, rows, kept, moved);
    return kept;
  }

  private static int digitBits(int count) {
    return Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count));
  }

  private void distribute(int from, int to, long least, int shift, int bucketCount) {
    Arrays.fill(offsets, 0, bucketCount, 0);
    for (int i = from; i < to; i++) {
      offsets[(int) ((words[i] - least) >>> shift)]++;
    }
    int start = 0;
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      int count = offsets[bucket];
      offsets[bucket] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int target = offsets[(int) ((words[i] - least) >>> shift)]++;
      spareWords[target] = words[i];
      spareRows[target] = rows[i];
    }
    System.arraycopy(spareWords, 0, words, from, to - from);
    System.arraycopy(spareRows, 0, rows, from, to - from);
  }

  /** Sorts each large bucket by itself, and each stretch of small ones in one insertion pass. */
  private void sortBuckets(int from, int to, long least, int shift) {
    int unsorted = from;
    int start = from;
    while (start + INSERTION_LIMIT < to) {
      long digit = (words[start] - least) >>> shift;
      if ((words[start + INSERTION_LIMIT] - least) >>> shift != digit) {
        start++;
        continue;
      }
      int end = start + INSERTION_LIMIT + 1;
      while (end < to && (words[end] - least) >>> shift == digit) {
        end++;
      }
      insertionSort(unsorted, start);
      sort(start, end);
      unsorted = end;
      start = end;
    }
    insertionSort(unsorted, to);
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int target = i;
      while (target > from && words[target - 1] > word) {
        words[target] = words[target - 1];
        rows[target] = rows[target - 1];
        target--;
      }
      words[target] = word;
      rows[target] = row;
    }
  }
}

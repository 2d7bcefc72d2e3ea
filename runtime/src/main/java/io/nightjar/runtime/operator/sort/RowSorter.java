package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Orders a batch's rows, stably, one {@link KeyWords word} of one key at a time: only rows that tie
 * go on to the next word or key.
 */
final class RowSorter {
  /** A word and a row number, and a spare of each. */
  static final int WORKING_BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

  private final SortKey[] keys;
  private final Vector[] columns;
  private final int[] rows;
  private final long[] words;
  private final RadixSorter radix;
  // Kept off the call stack, since strings may share a prefix of any length.
  private final ArrayDeque<Scan> scans = new ArrayDeque<>();

  /** A range that is sorted by one word, and whose ties before {@code from} are settled. */
  private static final class Scan {
    int from;
    final int to;
    final int key;
    final int depth;

    Scan(int from, int to, int key, int depth) {
      this.from = from;
      this.to = to;
      this.key = key;
      this.depth = depth;
    }
  }

  private RowSorter(Batch batch, List<SortKey> order) {
    keys = order.toArray(new SortKey[0]);
    columns = new Vector[keys.length];
    for (int key = 0; key < keys.length; key++) {
      columns[key] = batch.column(keys[key].column());
    }
    rows = identity(batch.size());
    words = new long[rows.length];
    radix = new RadixSorter(words, rows);
  }

  /** The batch's row numbers in sorted order. */
  static int[] sort(Batch batch, List<SortKey> order) {
    RowSorter sorter = new RowSorter(batch, order);
    sorter.sortByKey(0, batch.size(), 0);
    while (!sorter.scans.isEmpty()) {
      sorter.settleNextTie();
    }
    return sorter.rows;
  }

  static int[] identity(int size) {
    int[] rows = new int[size];
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  private void sortByKey(int from, int to, int key) {
    if (key == keys.length || to - from < 2) {
      return;
    }
    boolean[] nulls = columns[key].nulls();
    if (nulls == null) {
      sortByWord(from, to, key, 0);
    } else if (keys[key].nullsFirst()) {
      int middle = radix.split(from, to, nulls, true);
      sortByKey(from, middle, key + 1);
      sortByWord(middle, to, key, 0);
    } else {
      int middle = radix.split(from, to, nulls, false);
      sortByWord(from, middle, key, 0);
      sortByKey(middle, to, key + 1);
    }
  }

  private void sortByWord(int from, int to, int key, int depth) {
    if (to - from < 2) {
      return;
    }
    Vector column = columns[key];
    if (KeyWords.supports(column)) {
      KeyWords.load(column, keys[key].descending(), depth, rows, from, to, words);
    } else {
      rankByComparison(column, keys[key].descending(), from, to);
    }
    radix.sort(from, to);
    if (key + 1 < keys.length || column instanceof BytesVector || column instanceof WideVector) {
      scans.push(new Scan(from, to, key, depth));
    }
  }

  private void settleNextTie() {
    Scan scan = scans.element();
    int start = scan.from;
    while (start + 1 < scan.to && words[start] != words[start + 1]) {
      start++;
    }
    int end = start + 1;
    while (end < scan.to && words[end] == words[start]) {
      end++;
    }
    scan.from = end;
    if (end >= scan.to) {
      scans.pop();
    }
    if (KeyWords.continues(columns[scan.key], rows[start], scan.depth)) {
      sortByWord(start, end, scan.key, scan.depth + 1);
    } else {
      sortByKey(start, end, scan.key + 1);
    }
  }

  /**
   * Gives arrays and structs, which have no words, their rank within the range as their one word.
   */
  private void rankByComparison(Vector column, boolean descending, int from, int to) {
    Integer[] places = new Integer[to - from];
    Arrays.setAll(places, index -> from + index);
    Comparator<Integer> byValue =
        (left, right) -> ValueOrder.compare(column, rows[left], column, rows[right]);
    Arrays.sort(places, byValue);
    long rank = 0;
    for (int i = 0; i < places.length; i++) {
      if (i > 0 && byValue.compare(places[i - 1], places[i]) != 0) {
        rank += descending ? -1 : 1;
      }
      words[places[i]] = rank;
    }
  }
}

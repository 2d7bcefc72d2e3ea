package io.nightjar.runtime.operator.window;

import java.util.BitSet;

/** Runs of neighbouring rows, such as partitions, as one bit a row. */
final class Runs {
  private final BitSet firstRows = new BitSet();
  private int rowCount;
  private int start;
  private int end;

  /** Adds {@code count} rows, of which the marked ones start a run. */
  void add(boolean[] marks, int from, int count) {
    for (int i = 0; i < count; i++) {
      if (marks[from + i]) {
        firstRows.set(rowCount + i);
      }
    }
    rowCount += count;
  }

  /** The run of each of some rows, which must follow those of the last call. */
  Ranges next(int firstRow, int count) {
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int i = 0; i < count; i++) {
      if (firstRow + i == end) {
        start = end;
        int following = firstRows.nextSetBit(start + 1);
        end = following < 0 ? rowCount : following;
      }
      starts[i] = start;
      ends[i] = end;
    }
    return new Ranges(starts, ends);
  }
}

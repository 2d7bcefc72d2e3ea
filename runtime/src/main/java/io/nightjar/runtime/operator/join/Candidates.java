package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.vector.Batch;

/**
 * The pairs of a probe batch's rows and a table's that have equal keys, a bounded number at a time.
 */
final class Candidates {
  private static final int QUOTA_GROWTH = 4;

  private final JoinTable table;
  private final boolean oneMatchSettles;
  private long[] scratch = {};
  // The probe rows whose key was found, and each one's range of build rows still to pair.
  private int[] rows = {};
  private int[] cursors = {};
  private int[] ends = {};
  private int count;
  private int at;
  private int quota;
  private int[] probeRows = {};
  private int[] buildRows = {};

  /** If one match settles a probe row, its candidates come a few at first, in growing rounds. */
  Candidates(JoinTable table, boolean oneMatchSettles) {
    this.table = table;
    this.oneMatchSettles = oneMatchSettles;
  }

  /** Looks a batch's keys up, and returns how many rows have theirs in the table. */
  int find(Batch keys) {
    if (rows.length < keys.size()) {
      scratch = new long[keys.size()];
      rows = new int[keys.size()];
      cursors = new int[keys.size()];
      ends = new int[keys.size()];
    }
    count = table.index().find(keys, scratch, rows, cursors);
    at = 0;
    quota = 0;
    return count;
  }

  /** The rows that were found, until {@link #next} is called. */
  int[] foundRows() {
    return rows;
  }

  /** The ids of their keys, until {@link #next} is called. */
  int[] foundIds() {
    return cursors;
  }

  int[] probeRows() {
    return probeRows;
  }

  int[] buildRows() {
    return buildRows;
  }

  /** Moves to the next pairs and returns their number, which is 0 at the end. */
  int next(boolean[] probeMatched) {
    int[] starts = table.starts();
    if (starts == null) {
      int pairCount = count;
      probeRows = rows;
      buildRows = cursors;
      count = 0;
      return pairCount;
    }
    if (quota == 0) {
      begin(starts);
    } else if (at == count && oneMatchSettles) {
      nextRound(probeMatched);
    }
    return fill();
  }

  private void begin(int[] starts) {
    for (int i = 0; i < count; i++) {
      ends[i] = starts[cursors[i] + 1];
      cursors[i] = starts[cursors[i]];
    }
    quota = oneMatchSettles ? 2 : Batch.TARGET_ROWS;
    if (probeRows.length == 0) {
      probeRows = new int[Batch.TARGET_ROWS];
      buildRows = new int[Batch.TARGET_ROWS];
    }
  }

  private void nextRound(boolean[] probeMatched) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (cursors[i] < ends[i] && !probeMatched[rows[i]]) {
        rows[kept] = rows[i];
        cursors[kept] = cursors[i];
        ends[kept++] = ends[i];
      }
    }
    count = kept;
    at = 0;
    quota = Math.min(quota * QUOTA_GROWTH, Batch.TARGET_ROWS);
  }

  private int fill() {
    int filled = 0;
    int i = at;
    while (i < count && filled < Batch.TARGET_ROWS) {
      int from = cursors[i];
      int to = from + Math.min(ends[i] - from, Math.min(quota, Batch.TARGET_ROWS - filled));
      for (int buildRow = from; buildRow < to; buildRow++) {
        probeRows[filled] = rows[i];
        buildRows[filled++] = buildRow;
      }
      cursors[i] = to;
      if (oneMatchSettles || to == ends[i]) {
        i++;
      }
    }
    at = i;
    return filled;
  }
}

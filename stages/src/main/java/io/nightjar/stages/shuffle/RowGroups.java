package io.nightjar.stages.shuffle;

/**
 * The rows of a batch, ordered by a small number that each was given, and otherwise as they were.
 */
public final class RowGroups {
  private final int[] rows;
  private final int[] starts;

  public RowGroups(int[] groupOfRow, int rowCount, int groupCount) {
    starts = new int[groupCount + 1];
    for (int row = 0; row < rowCount; row++) {
      starts[groupOfRow[row] + 1]++;
    }
    for (int group = 0; group < groupCount; group++) {
      starts[group + 1] += starts[group];
    }
    int[] next = starts.clone();
    rows = new int[rowCount];
    for (int row = 0; row < rowCount; row++) {
      rows[next[groupOfRow[row]]++] = row;
    }
  }

  public int[] rows() {
    return rows;
  }

  /** Where a group starts in {@link #rows}. */
  public int start(int group) {
    return starts[group];
  }

  public int size(int group) {
    return starts[group + 1] - starts[group];
  }
}

package io.nightjar.runtime.format;

import io.nightjar.runtime.vector.Batch;
import java.util.List;

/**
 * Applies a {@link KeyFilter} to one stream of rows while that pays. When it has let most rows pass
 * it rests, each time for longer, and then tries again in case the data has changed.
 */
public final class KeySieve {
  private static final int TRIAL_ROWS = 2 * Batch.TARGET_ROWS;
  private static final double MAX_USEFUL_SHARE = 0.6;
  private static final int REST_GROWTH = 4;
  private static final int MAX_REST_ROWS = 128 * TRIAL_ROWS;

  private final KeyFilter filter;
  private long[] scratch = {};
  private int tested;
  private int passed;
  private double share = MAX_USEFUL_SHARE;
  private int restRows = TRIAL_ROWS;
  private long restLeft;

  public KeySieve(KeyFilter filter) {
    this.filter = filter;
  }

  public List<Integer> columns() {
    return filter.columns();
  }

  /** The share of rows that passed of late. */
  public double share() {
    return share;
  }

  /** Whether to test the next so many rows. */
  public boolean wants(int rowCount) {
    if (restLeft <= 0) {
      return true;
    }
    restLeft -= rowCount;
    return false;
  }

  /** Lists the rows that pass, given a batch of the key columns, and returns how many there are. */
  public int select(Batch keys, int[] rowsOut) {
    if (scratch.length < keys.size()) {
      scratch = new long[keys.size()];
    }
    int count = filter.keys().select(keys, scratch, rowsOut);
    tested += keys.size();
    passed += count;
    if (tested >= TRIAL_ROWS) {
      share = (double) passed / tested;
      boolean useful = share <= MAX_USEFUL_SHARE;
      restRows = useful ? TRIAL_ROWS : Math.min(MAX_REST_ROWS, REST_GROWTH * restRows);
      restLeft = useful ? 0 : restRows;
      tested = 0;
      passed = 0;
    }
    return count;
  }

  /** The rows of a whole batch that pass. */
  public Batch filter(Batch batch) {
    if (!wants(batch.size())) {
      return batch;
    }
    int[] rows = new int[batch.size()];
    int count = select(batch.project(columns()), rows);
    return count == batch.size() ? batch : batch.take(rows, count);
  }
}

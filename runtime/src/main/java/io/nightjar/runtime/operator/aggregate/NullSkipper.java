package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.util.List;

/**
 * Keeps NULLs from an accumulator: rows with a NULL argument, and states whose last column is NULL,
 * which stand for no rows.
 */
final class NullSkipper implements Accumulator {
  private final Accumulator accumulator;
  private final int firstChecked;

  /** Lets NULLs pass in the arguments before {@code firstChecked}. */
  NullSkipper(Accumulator accumulator, int firstChecked) {
    this.accumulator = accumulator;
    this.firstChecked = firstChecked;
  }

  @Override
  public void ensureGroups(int groupCount) {
    accumulator.ensureGroups(groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    boolean[] nulls = Rows.withNull(arguments, firstChecked);
    if (nulls == null) {
      accumulator.update(groups, arguments);
      return;
    }
    int[] rows = new int[arguments.size()];
    int count = Rows.where(nulls, false, rows.length, rows);
    accumulator.update(Rows.pick(groups, rows, count), arguments.take(rows, count));
  }

  @Override
  public void update(int group, Batch arguments) {
    boolean[] nulls = Rows.withNull(arguments, firstChecked);
    accumulator.update(group, nulls == null ? arguments : Rows.where(nulls, false, arguments));
  }

  @Override
  public void merge(int[] groups, Batch states) {
    boolean[] nulls = Rows.withNull(states, states.width() - 1);
    if (nulls == null) {
      accumulator.merge(groups, states);
      return;
    }
    int[] rows = new int[states.size()];
    int count = Rows.where(nulls, false, rows.length, rows);
    accumulator.merge(Rows.pick(groups, rows, count), states.take(rows, count));
  }

  @Override
  public List<Vector> states(int from, int count) {
    return accumulator.states(from, count);
  }

  @Override
  public Vector results(int from, int count) {
    return accumulator.results(from, count);
  }

  @Override
  public long sizeInBytes() {
    return accumulator.sizeInBytes();
  }
}

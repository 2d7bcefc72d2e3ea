package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.List;

/** Sums and averages in floating point. */
final class DoubleSum implements Accumulator {
  private final boolean average;
  // A group's sum, then its count, so that both are in one cache line.
  private double[] totals = {};

  DoubleSum(boolean average) {
    this.average = average;
  }

  @Override
  public void ensureGroups(int groupCount) {
    totals = GroupArrays.grow(totals, 2 * groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    double[] values = GroupArrays.doubles(arguments, 0);
    for (int row = 0; row < arguments.size(); row++) {
      int at = 2 * groups[row];
      totals[at] += values[row];
      totals[at + 1]++;
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    if (!average) {
      update(groups, states);
      return;
    }
    long[] counts = GroupArrays.longs(states, 0);
    double[] sums = GroupArrays.doubles(states, 1);
    for (int row = 0; row < states.size(); row++) {
      int at = 2 * groups[row];
      totals[at] += sums[row];
      totals[at + 1] += (double) counts[row];
    }
  }

  @Override
  public List<Vector> states(int from, int count) {
    Vector sums = values(from, count, false);
    if (!average) {
      return List.of(sums);
    }
    long[] counts = new long[count];
    for (int i = 0; i < count; i++) {
      counts[i] = (long) totals[2 * (from + i) + 1];
    }
    return List.of(new LongVector(count, null, counts), sums);
  }

  @Override
  public Vector results(int from, int count) {
    return values(from, count, average);
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * totals.length;
  }

  private Vector values(int from, int count, boolean divided) {
    double[] values = new double[count];
    boolean[] nulls = null;
    for (int i = 0; i < count; i++) {
      int at = 2 * (from + i);
      if (totals[at + 1] == 0) {
        nulls = GroupArrays.flag(nulls, i, count);
      } else {
        values[i] = divided ? totals[at] / totals[at + 1] : totals[at];
      }
    }
    return new DoubleVector(count, nulls, values);
  }
}

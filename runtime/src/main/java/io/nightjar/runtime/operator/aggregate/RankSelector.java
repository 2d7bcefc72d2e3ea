package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.value.ValueOrder;
import java.util.SplittableRandom;

/** Finds the value of a rank among distinct values with frequencies, by quickselect in place. */
final class RankSelector {
  private final double[] values;
  private final long[] frequencies;
  private final int start;
  private final int end;
  private final SplittableRandom pivots = new SplittableRandom(0);

  RankSelector(double[] values, long[] frequencies, int start, int end) {
    this.values = values;
    this.frequencies = frequencies;
    this.start = start;
    this.end = end;
  }

  /** The value that has so many before it, counting repeats. */
  double valueAt(long rank) {
    int from = start;
    int to = end;
    long remaining = rank;
    while (to - from > 1) {
      swap(pivots.nextInt(from, to), to - 1);
      double pivot = values[to - 1];
      int split = from;
      long smaller = 0;
      for (int at = from; at < to - 1; at++) {
        if (ValueOrder.compare(values[at], pivot) < 0) {
          smaller += frequencies[at];
          swap(at, split++);
        }
      }
      swap(split, to - 1);
      if (remaining < smaller) {
        to = split;
      } else if (remaining < smaller + frequencies[split]) {
        return pivot;
      } else {
        remaining -= smaller + frequencies[split];
        from = split + 1;
      }
    }
    return values[from];
  }

  private void swap(int left, int right) {
    double value = values[left];
    values[left] = values[right];
    values[right] = value;
    long frequency = frequencies[left];
    frequencies[left] = frequencies[right];
    frequencies[right] = frequency;
  }
}

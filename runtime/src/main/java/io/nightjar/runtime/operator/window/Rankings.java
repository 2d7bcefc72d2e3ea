package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;

/** The functions of a row's place in its partition. */
final class Rankings {
  private Rankings() {}

  static Vector rowNumber(Page page) {
    int[] starts = page.partitions().starts();
    long[] numbers = new long[page.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = page.firstRow() + i - starts[i] + 1L;
    }
    return new LongVector(numbers.length, null, numbers);
  }

  static Vector rank(Page page) {
    int[] starts = page.partitions().starts();
    long[] ranks = new long[page.size()];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = page.peers().starts()[i] - starts[i] + 1L;
    }
    return new LongVector(ranks.length, null, ranks);
  }

  static PageFunction denseRank() {
    return new PageFunction() {
      private long rank;

      @Override
      public Vector evaluate(Page page) {
        long[] ranks = new long[page.size()];
        for (int i = 0; i < ranks.length; i++) {
          int row = page.firstRow() + i;
          if (page.peers().starts()[i] == row) {
            rank = page.partitions().starts()[i] == row ? 1 : rank + 1;
          }
          ranks[i] = rank;
        }
        return new LongVector(ranks.length, null, ranks);
      }
    };
  }

  static Vector percentRank(Page page) {
    int[] starts = page.partitions().starts();
    int[] ends = page.partitions().ends();
    double[] shares = new double[page.size()];
    for (int i = 0; i < shares.length; i++) {
      shares[i] =
          (double) (page.peers().starts()[i] - starts[i]) / Math.max(1, ends[i] - starts[i] - 1);
    }
    return new DoubleVector(shares.length, null, shares);
  }

  static Vector cumulativeDistribution(Page page) {
    int[] starts = page.partitions().starts();
    int[] ends = page.partitions().ends();
    double[] shares = new double[page.size()];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = (double) (page.peers().ends()[i] - starts[i]) / (ends[i] - starts[i]);
    }
    return new DoubleVector(shares.length, null, shares);
  }

  /** Rows that do not divide evenly go one each to the first buckets. */
  static PageFunction ntile(long bucketCount) {
    return page -> {
      int[] starts = page.partitions().starts();
      int[] ends = page.partitions().ends();
      long[] buckets = new long[page.size()];
      for (int i = 0; i < buckets.length; i++) {
        long place = (long) page.firstRow() + i - starts[i];
        long smallSize = (ends[i] - starts[i]) / bucketCount;
        long largeCount = (ends[i] - starts[i]) % bucketCount;
        buckets[i] =
            place < largeCount * (smallSize + 1)
                ? place / (smallSize + 1) + 1
                : (place - largeCount) / smallSize + 1;
      }
      return new LongVector(buckets.length, null, buckets);
    };
  }
}

package io.nightjar.runtime.operator.aggregate;

/**
 * The number of distinct values that HyperLogLog registers suggest.
 *
 * <p>It is Spark's estimate, except from 2.5 to 5 values a register. There Spark takes the bias
 * from measured tables and this computes it, so the two can differ by a few parts in a thousand.
 */
final class CardinalityEstimate {
  private static final double LINEAR_COUNTING_LOAD = 2.5;
  private static final double UNBIASED_LOAD = 5;
  private static final int MAX_CORRECTED_INDEX_BITS = 18;
  private static final int REFINEMENTS = 8;

  private CardinalityEstimate() {}

  /**
   * Takes the number of registers that are zero, and the sum over all of two to minus its value.
   */
  static double of(int indexBits, int zeros, double powers) {
    double registers = 1 << indexBits;
    double alpha =
        switch (indexBits) {
          case 4 -> 0.673;
          case 5 -> 0.697;
          case 6 -> 0.709;
          default -> 0.7213 / (1 + 1.079 / registers);
        };
    double rawLoad = alpha * registers / powers;
    if (zeros > 0 && rawLoad <= LINEAR_COUNTING_LOAD) {
      return registers * Math.log(registers / zeros);
    }
    double load = rawLoad;
    if (rawLoad < UNBIASED_LOAD && indexBits <= MAX_CORRECTED_INDEX_BITS) {
      for (int round = 0; round < REFINEMENTS; round++) {
        load += rawLoad - expectedRawLoad(load);
      }
    }
    return registers * load;
  }

  /** What the raw estimate tends to, for registers that each see a Poisson number of values. */
  private static double expectedRawLoad(double load) {
    double meanPower = 0;
    for (double power = 1; power > Math.ulp(1.0); power /= 2) {
      meanPower += Math.exp(-load * power) * power / 2;
    }
    return 1 / (2 * Math.log(2) * meanPower);
  }
}

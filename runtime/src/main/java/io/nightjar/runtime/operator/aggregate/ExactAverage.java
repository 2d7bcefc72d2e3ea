package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Divides a sum of decimals or intervals by its count, rounding as Spark does. */
final class ExactAverage {
  private static final int DOUBLE_DIGITS = 15;

  /** Sums below this can take the result's extra digits without overflow. */
  private static final int SMALL_SUM_DIGITS = 14;

  private ExactAverage() {}

  /** The unscaled average, or null if it is too large for the result's type. */
  static @Nullable Int128 of(long high, long low, long count, DataType input, DataType result) {
    boolean decimal = input.kind() == DataType.Kind.DECIMAL;
    int extraDigits = decimal ? result.scale() - input.scale() : 0;
    if (Decimals.fits(high, low, SMALL_SUM_DIGITS)) {
      long scaled = low * Decimals.powerOfTen(extraDigits);
      boolean halfway = 2 * Math.abs(scaled % count) == count;
      if (halfway && decimal && result.precision() <= DOUBLE_DIGITS) {
        // Spark averages short decimals as doubles, which shows only in how it rounds halves.
        double mean = (double) low / (double) count / (double) Decimals.powerOfTen(input.scale());
        return wide(Decimals.unscaled(BigDecimal.valueOf(mean), result));
      }
      return Int128.of(Decimals.divideHalfUp(scaled, count));
    }
    BigInteger mean =
        Decimals.toBigDecimal(high, low, 0)
            .divide(BigDecimal.valueOf(count), extraDigits, RoundingMode.HALF_UP)
            .unscaledValue();
    return wide(mean.bitLength() < 2 * Long.SIZE ? mean : null);
  }

  private static @Nullable Int128 wide(@Nullable BigInteger value) {
    return value == null ? null : Int128.of(value);
  }
}

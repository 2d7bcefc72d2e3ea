package io.nightjar.runtime.value;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Unscaled decimal values, and Spark's rules for the types of decimal results. */
public final class Decimals {
  private static final int MINIMUM_ADJUSTED_SCALE = 6;
  private static final long[] POWER_HIGH = new long[DataType.MAX_PRECISION + 1];
  private static final long[] POWER_LOW = new long[DataType.MAX_PRECISION + 1];

  static {
    Int128 power = Int128.of(1);
    for (int exponent = 0; exponent < POWER_LOW.length; exponent++) {
      POWER_HIGH[exponent] = power.high();
      POWER_LOW[exponent] = power.low();
      power = power.times(Int128.of(10));
    }
  }

  private Decimals() {}

  /** Ten to the power of 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWER_LOW[exponent];
  }

  /** Ten to the power of 0 to 38. */
  public static Int128 widePowerOfTen(int exponent) {
    return new Int128(POWER_HIGH[exponent], POWER_LOW[exponent]);
  }

  /** Whether an unscaled value has at most that many digits. */
  public static boolean fits(long value, int precision) {
    return precision > DataType.MAX_LONG_PRECISION
        || (value < POWER_LOW[precision] && value > -POWER_LOW[precision]);
  }

  public static boolean fits(long high, long low, int precision) {
    if (high == low >> 63) {
      return fits(low, precision);
    }
    long magnitudeHigh = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
    long magnitudeLow = high < 0 ? -low : low;
    return magnitudeHigh >= 0
        && Int128.compare(magnitudeHigh, magnitudeLow, POWER_HIGH[precision], POWER_LOW[precision])
            < 0;
  }

  /** The quotient, with halves rounded away from zero. The divisor is not zero. */
  public static long divideHalfUp(long dividend, long divisor) {
    long quotient = dividend / divisor;
    long remainder = Math.abs(dividend - quotient * divisor);
    boolean up = remainder >= Math.abs(divisor) - remainder;
    return up ? quotient + ((dividend ^ divisor) >> 63 | 1) : quotient;
  }

  public static BigDecimal toBigDecimal(long high, long low, int scale) {
    return high == low >> 63
        ? BigDecimal.valueOf(low, scale)
        : new BigDecimal(WideVector.toBigInteger(high, low), scale);
  }

  /** A boxed value of a decimal or integer type, as a number. */
  public static BigDecimal toBigDecimal(Object boxed, DataType type) {
    return boxed instanceof BigInteger wide
        ? new BigDecimal(wide, type.scale())
        : BigDecimal.valueOf((Long) boxed, type.scale());
  }

  /** The unscaled value of a number rounded half up to a type, or null if it is too large. */
  public static @Nullable BigInteger unscaled(BigDecimal value, DataType type) {
    // Look at the magnitude first: rescaling 1e999999999 would take minutes.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      return BigInteger.ZERO;
    }
    if (wholeDigits > type.precision() - type.scale()) {
      return null;
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() > type.precision() ? null : rounded.unscaledValue();
  }

  /** A number rounded half up and boxed for a decimal type, or null if it is too large. */
  public static @Nullable Object box(BigDecimal value, DataType type) {
    BigInteger unscaled = unscaled(value, type);
    return unscaled == null || type.storage() == Storage.WIDE
        ? unscaled
        : (Object) unscaled.longValue();
  }

  /** The decimal type that holds every value of an integer or decimal type. */
  public static DataType typeHolding(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> DataType.decimal(3, 0);
      case SMALLINT -> DataType.decimal(5, 0);
      case INT -> DataType.decimal(10, 0);
      case BIGINT -> DataType.decimal(20, 0);
      default -> type;
    };
  }

  /** The type with both figures cut to 38. */
  public static DataType bounded(int precision, int scale) {
    return DataType.decimal(
        Math.min(precision, DataType.MAX_PRECISION), Math.min(scale, DataType.MAX_PRECISION));
  }

  /** The type of a computed result: past 38 digits it gives up fraction digits, down to six. */
  public static DataType adjusted(int precision, int scale) {
    if (precision <= DataType.MAX_PRECISION) {
      return DataType.decimal(precision, scale);
    }
    int left = DataType.MAX_PRECISION - (precision - scale);
    return DataType.decimal(
        DataType.MAX_PRECISION, Math.max(left, Math.min(scale, MINIMUM_ADJUSTED_SCALE)));
  }

  /** The digits before the point. */
  public static int wholeDigits(DataType type) {
    return type.precision() - type.scale();
  }
}

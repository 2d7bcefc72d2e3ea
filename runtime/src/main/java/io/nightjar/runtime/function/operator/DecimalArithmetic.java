package io.nightjar.runtime.function.operator;

import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Arithmetic on decimals, each operand with its own scale. It works in one or two longs whenever
 * the values allow, whatever their declared precision, and otherwise in {@link BigDecimal}.
 */
public final class DecimalArithmetic {
  private static final int MINIMUM_QUOTIENT_SCALE = 6;

  // A short value with this many more digits still fits 128 bits.
  private static final int MAX_QUOTIENT_SHIFT = 21;

  private DecimalArithmetic() {}

  static DataType resultType(String operator, DataType left, DataType right) {
    int scale = Math.max(left.scale(), right.scale());
    int leftWhole = Decimals.wholeDigits(left);
    int rightWhole = Decimals.wholeDigits(right);
    return switch (operator) {
      case "*" ->
          Decimals.adjusted(left.precision() + right.precision() + 1, left.scale() + right.scale());
      case "/" -> {
        int quotientScale = Math.max(MINIMUM_QUOTIENT_SCALE, left.scale() + right.precision() + 1);
        yield Decimals.adjusted(leftWhole + right.scale() + quotientScale, quotientScale);
      }
      case "%" -> Decimals.adjusted(Math.min(leftWhole, rightWhole) + scale, scale);
      case "div" -> DataType.BIGINT;
      default -> Decimals.adjusted(Math.max(leftWhole, rightWhole) + scale + 1, scale);
    };
  }

  // A result of up to 18 digits has room for any operands, so these need no check.
  @Define(value = "+(short_decimal, short_decimal): short_decimal", internal = true)
  static long addShort(CallSite site, long left, long right) {
    return left * Decimals.powerOfTen(shift(site, 0)) + right * Decimals.powerOfTen(shift(site, 1));
  }

  @Define(value = "-(short_decimal, short_decimal): short_decimal", internal = true)
  static long subtractShort(CallSite site, long left, long right) {
    return addShort(site, left, -right);
  }

  @Define(value = "*(short_decimal, short_decimal)", internal = true)
  static Int128 multiplyShort(long left, long right) {
    return Int128.product(left, right);
  }

  @Define(value = "+(decimal, decimal)", internal = true)
  static Int128 add(CallSite site, Int128 left, Int128 right) {
    if ((shift(site, 0) | shift(site, 1)) == 0) {
      return site.checked(left.plus(right));
    }
    if (!scalesExactly(left, shift(site, 0)) || !scalesExactly(right, shift(site, 1))) {
      return site.decimal(number(site, 0, left).add(number(site, 1, right)));
    }
    // A sum that wraps around 128 bits still has 39 digits.
    return site.checked(
        left.times(Decimals.widePowerOfTen(shift(site, 0)))
            .plus(right.times(Decimals.widePowerOfTen(shift(site, 1)))));
  }

  @Define(value = "-(decimal, decimal)", internal = true)
  static Int128 subtract(CallSite site, Int128 left, Int128 right) {
    return add(site, left, right.negate());
  }

  @Define(value = "*(decimal, decimal)", internal = true)
  static Int128 multiply(CallSite site, Int128 left, Int128 right) {
    int dropped = site.type(0).scale() + site.type(1).scale() - site.type().scale();
    if (left.fitsLong() && right.fitsLong()) {
      long high = Math.multiplyHigh(left.low(), right.low());
      long low = left.low() * right.low();
      if (dropped > 0 && dropped <= DataType.MAX_LONG_PRECISION && high == low >> 63) {
        low = Decimals.divideHalfUp(low, Decimals.powerOfTen(dropped));
        high = low >> 63;
        dropped = 0;
      }
      if (dropped == 0) {
        return site.checked(new Int128(high, low));
      }
    }
    return site.decimal(number(site, 0, left).multiply(number(site, 1, right)));
  }

  @Define(value = "/(decimal, decimal)", internal = true)
  static Int128 divide(CallSite site, Int128 left, Int128 right) {
    int shift = shift(site, 0) + site.type(1).scale();
    if (isShort(left) && isShort(right) && shift >= 0 && shift <= MAX_QUOTIENT_SHIFT) {
      return site.checked(longDivision(left.low(), Arithmetic.nonZero(right.low()), shift));
    }
    return site.decimal(
        number(site, 0, left)
            .divide(nonZero(number(site, 1, right)), site.type().scale(), RoundingMode.HALF_UP));
  }

  private static boolean isShort(Int128 value) {
    return Decimals.fits(value.high(), value.low(), DataType.MAX_LONG_PRECISION - 1);
  }

  /** The quotient to so many more digits, found as many at a time as the remainder has room for. */
  private static Int128 longDivision(long dividend, long divisor, int digits) {
    // Three tenths is just under the decimal digits in a bit.
    int room = (Long.numberOfLeadingZeros(Math.abs(divisor)) - 1) * 3 / 10;
    Int128 quotient = Int128.of(0);
    long remainder = dividend;
    for (int left = digits; left > 0; left -= room) {
      long unit = Decimals.powerOfTen(Math.min(left, room));
      quotient = quotient.plus(Int128.of(remainder / divisor)).times(Int128.of(unit));
      remainder = remainder % divisor * unit;
    }
    return quotient.plus(Int128.of(Decimals.divideHalfUp(remainder, divisor)));
  }

  @Define(value = "%(decimal, decimal)", internal = true)
  static BigDecimal remainder(BigDecimal left, BigDecimal right) {
    return left.subtract(left.divide(nonZero(right), 0, RoundingMode.DOWN).multiply(right));
  }

  @Define(value = "pmod(decimal, decimal)", internal = true)
  static BigDecimal positiveRemainder(BigDecimal left, BigDecimal right) {
    BigDecimal remainder = remainder(left, right);
    return remainder.signum() < 0 ? remainder(remainder.add(right), right) : remainder;
  }

  @Define(value = "div(decimal, decimal)", internal = true)
  static long wholeQuotient(CallSite site, BigDecimal left, BigDecimal right) {
    BigInteger quotient = left.divide(nonZero(right), 0, RoundingMode.DOWN).toBigInteger();
    return quotient.bitLength() < Long.SIZE
        ? quotient.longValue()
        : site.overflowed(quotient.longValue());
  }

  @Define("negative(decimal): same")
  static Int128 negate(Int128 value) {
    return value.negate();
  }

  @Define("abs(decimal): same")
  static Int128 abs(Int128 value) {
    return value.times(Int128.of(value.high() >> 63 | 1));
  }

  /** The fraction digits that the result has more than an operand. */
  private static int shift(CallSite site, int operand) {
    return site.type().scale() - site.type(operand).scale();
  }

  private static boolean scalesExactly(Int128 value, int shift) {
    return shift == 0 || (shift > 0 && shift <= DataType.MAX_LONG_PRECISION && value.fitsLong());
  }

  private static BigDecimal number(CallSite site, int operand, Int128 value) {
    return Decimals.toBigDecimal(value.high(), value.low(), site.type(operand).scale());
  }

  static BigDecimal nonZero(BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw BadValue.divisionByZero();
    }
    return divisor;
  }
}

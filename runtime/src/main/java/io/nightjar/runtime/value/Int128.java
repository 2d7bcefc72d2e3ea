package io.nightjar.runtime.value;

import io.nightjar.runtime.vector.WideVector;
import java.math.BigInteger;

/**
 * A 128-bit two's complement integer. The static methods work on halves, for loops that keep those
 * in arrays. Arithmetic wraps; two values of up to 38 digits can overflow only to a sum of 39.
 */
public record Int128(long high, long low) implements Comparable<Int128> {
  public static Int128 of(long value) {
    return new Int128(value >> 63, value);
  }

  /** The low 128 bits of a number. */
  public static Int128 of(BigInteger value) {
    return new Int128(value.shiftRight(Long.SIZE).longValue(), value.longValue());
  }

  /** The exact product of two longs. */
  public static Int128 product(long left, long right) {
    return new Int128(Math.multiplyHigh(left, right), left * right);
  }

  /** The high half of a sum; its low half is {@code leftLow + rightLow}. */
  public static long addHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
    long carry = ((leftLow & rightLow) | ((leftLow | rightLow) & ~(leftLow + rightLow))) >>> 63;
    return leftHigh + rightHigh + carry;
  }

  public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
    return leftHigh != rightHigh
        ? Long.compare(leftHigh, rightHigh)
        : Long.compareUnsigned(leftLow, rightLow);
  }

  public boolean fitsLong() {
    return high == low >> 63;
  }

  public Int128 plus(Int128 other) {
    return new Int128(addHigh(high, low, other.high, other.low), low + other.low);
  }

  public Int128 negate() {
    return new Int128(~high + (low == 0 ? 1 : 0), -low);
  }

  public Int128 times(Int128 other) {
    long unsignedHigh =
        Math.multiplyHigh(low, other.low) + ((low >> 63) & other.low) + ((other.low >> 63) & low);
    return new Int128(unsignedHigh + high * other.low + low * other.high, low * other.low);
  }

  public int signum() {
    return high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
  }

  public BigInteger toBigInteger() {
    return WideVector.toBigInteger(high, low);
  }

  @Override
  public int compareTo(Int128 other) {
    return compare(high, low, other.high, other.low);
  }
}

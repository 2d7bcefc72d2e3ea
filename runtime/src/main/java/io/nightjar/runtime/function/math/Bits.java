package io.nightjar.runtime.function.math;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions of the bits of integers. */
public final class Bits {
  private Bits() {}

  @Define(
      value = {"shiftleft(int, int): int", "shiftleft(bigint, int): bigint"},
      doc = "Shifts bits to the left.")
  static long shiftLeft(CallSite site, long value, int places) {
    return isInt(site) ? (long) ((int) value << places) : value << places;
  }

  @Define(
      value = {"shiftright(int, int): int", "shiftright(bigint, int): bigint"},
      doc = "Shifts bits to the right, keeping the sign.")
  static long shiftRight(CallSite site, long value, int places) {
    return isInt(site) ? (int) value >> places : value >> places;
  }

  @Define(
      value = {"shiftrightunsigned(int, int): int", "shiftrightunsigned(bigint, int): bigint"},
      doc = "Shifts bits to the right, filling with zeros.")
  static long shiftRightUnsigned(CallSite site, long value, int places) {
    return isInt(site) ? (int) value >>> places : value >>> places;
  }

  private static boolean isInt(CallSite site) {
    return site.type().kind() == Kind.INT;
  }

  @Define(
      value = {"bit_count(integral): int", "bit_count(boolean): int"},
      doc = "The number of bits that are set in the value as a BIGINT.")
  static int bitCount(long value) {
    return Long.bitCount(value);
  }

  @Define(
      value = "bit_get|getbit(integral, int): tinyint",
      doc = "The bit at a place, from 0 at the right.")
  static long bit(CallSite site, long value, int place) {
    if (place < 0 || place >= width(site)) {
      throw new UserException(
          "a " + site.type(0) + " has no bit " + place + ": use 0 to " + (width(site) - 1));
    }
    return value >> place & 1;
  }

  private static int width(CallSite site) {
    return Byte.SIZE << Math.max(0, site.type(0).kind().compareTo(Kind.TINYINT));
  }

  @Define(value = "bin(bigint): string", doc = "The number in base 2.")
  static String binary(long value) {
    return Long.toBinaryString(value);
  }

  @Define(
      value = "conv(string, int, int): string",
      doc =
          "Converts an unsigned 64-bit number between bases 2 to 36; a negative target base gives a signed result.")
  static @Nullable String convert(CallSite site, String text, int from, int to) {
    String digits = text.trim();
    int base = Math.abs(to);
    if (digits.isEmpty()
        || Math.min(from, base) < Character.MIN_RADIX
        || Math.max(from, base) > Character.MAX_RADIX) {
      return null;
    }
    boolean negative = digits.startsWith("-");
    long value = 0;
    for (int at = negative ? 1 : 0;
        at < digits.length() && Character.digit(digits.charAt(at), from) >= 0;
        at++) {
      int digit = Character.digit(digits.charAt(at), from);
      if (Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, from)) > 0) {
        value = site.overflowed(-1);
        break;
      }
      value = value * from + digit;
    }
    String result =
        to > 0
            ? Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, base)
            : (negative || value < 0 ? "-" : "") + Long.toUnsignedString(Math.abs(value), base);
    return result.toUpperCase(Locale.ROOT);
  }
}

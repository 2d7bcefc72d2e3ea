package io.nightjar.runtime.function.math;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** Rounding to a number of digits. */
public final class Rounding {
  // No double has digits beyond these places.
  private static final int MAX_DIGITS = 400;

  private Rounding() {}

  @Define(
      value = {"round(numeric, int=0)", "bround(numeric, int=0)"},
      doc =
          "Rounds to a number of digits after the point: `round` takes halves away from zero, `bround` to the even neighbor.")
  static Expr roundRule(Invocation call) {
    Literal digits = call.constant(1);
    DataType type = call.type(0);
    if (type.kind() == Kind.DECIMAL) {
      int places = digits.value() == null ? 0 : clamp((Long) digits.value());
      int whole = Decimals.wholeDigits(type) + 1;
      int scale = Math.max(0, Math.min(type.scale(), places));
      type = Decimals.bounded(Math.max(whole + scale, 1 - places), scale);
    }
    return call.returning(type, call.argument(0), digits);
  }

  @Define(
      value = {"ceil|ceiling(numeric, int)", "floor(numeric, int)"},
      doc = "Rounds up or down to a whole number, or to a number of digits after the point.")
  static Expr toDigitsRule(Invocation call) {
    DataType type = call.type(0);
    DataType decimal =
        type.kind() == Kind.DOUBLE
            ? DataType.decimal(30, 15)
            : type.kind() == Kind.FLOAT ? DataType.decimal(14, 7) : Decimals.typeHolding(type);
    return roundRule(
        new Invocation(
            call.name(),
            List.of(call.cast(call.argument(0), decimal), call.argument(1)),
            call.session()));
  }

  @Define({"ceil(numeric)", "floor(numeric)"})
  static Expr toWholeRule(Invocation call) {
    DataType type = call.type(0);
    if (type.kind() != Kind.DECIMAL) {
      return type.isIntegral()
          ? call.cast(call.argument(0), DataType.BIGINT)
          : call.returning(DataType.BIGINT);
    }
    return type.scale() == 0
        ? call.argument(0)
        : call.returning(
            Decimals.bounded(Decimals.wholeDigits(type) + 1, 0),
            call.argument(0),
            Literal.ofInt(0));
  }

  @Define(value = "ceil(floating)", internal = true)
  static long ceil(CallSite site, double value) {
    return whole(site, Math.ceil(value));
  }

  @Define(value = "floor(floating)", internal = true)
  static long floor(CallSite site, double value) {
    return whole(site, Math.floor(value));
  }

  private static long whole(CallSite site, double value) {
    return Math.abs(value) > 0x1p63 ? site.overflowed((long) value) : (long) value;
  }

  @Define(
      value = {
        "round(decimal, int)",
        "bround(decimal, int)",
        "ceil(decimal, int)",
        "floor(decimal, int)"
      },
      internal = true)
  static Int128 roundDecimal(CallSite site, Int128 value, long digits) {
    int scale = site.type(0).scale();
    int dropped = scale - site.type().scale();
    RoundingMode mode = mode(site);
    if (mode == RoundingMode.HALF_UP
        && digits >= 0
        && value.fitsLong()
        && dropped <= DataType.MAX_LONG_PRECISION) {
      return Int128.of(Decimals.divideHalfUp(value.low(), Decimals.powerOfTen(dropped)));
    }
    return site.decimal(
        Decimals.toBigDecimal(value.high(), value.low(), scale)
            .setScale(Math.min(clamp(digits), scale), mode));
  }

  @Define(
      value = {"round(integral, int)", "bround(integral, int)"},
      internal = true)
  static long roundIntegral(CallSite site, long value, long digits) {
    if (digits >= 0) {
      return value;
    }
    BigInteger rounded =
        BigDecimal.valueOf(value).setScale(clamp(digits), mode(site)).toBigInteger();
    return site.narrow(
        rounded.bitLength() < Long.SIZE
            ? rounded.longValue()
            : site.overflowed(rounded.longValue()));
  }

  @Define(
      value = {"round(floating, int)", "bround(floating, int)"},
      internal = true)
  static double roundDouble(CallSite site, double value, long digits) {
    if (!Double.isFinite(value)) {
      return value;
    }
    if (digits >= 0 && digits <= DataType.MAX_LONG_PRECISION) {
      // Away from a half, the error of scaling cannot change the outcome.
      double unit = (double) Decimals.powerOfTen((int) digits);
      double scaled = value * unit;
      double nearest = Math.rint(scaled);
      if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) {
        return site.narrow(nearest / unit + 0.0);
      }
    }
    return site.narrow(BigDecimal.valueOf(value).setScale(clamp(digits), mode(site)).doubleValue());
  }

  @Define(
      value = "rint(double): double",
      doc = "The nearest whole number, with halves to the even neighbor.")
  static double rint(double value) {
    return Math.rint(value);
  }

  private static int clamp(long digits) {
    return (int) Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, digits));
  }

  private static RoundingMode mode(CallSite site) {
    return switch (site.call().function()) {
      case "round" -> RoundingMode.HALF_UP;
      case "bround" -> RoundingMode.HALF_EVEN;
      case "ceil" -> RoundingMode.CEILING;
      default -> RoundingMode.FLOOR;
    };
  }
}

package io.nightjar.runtime.function.operator;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.value.Decimals;
import org.jspecify.annotations.Nullable;

/** The type rules of arithmetic, and its methods for integers and floating-point numbers. */
public final class Arithmetic {
  private Arithmetic() {}

  @Define(
      value = "+(any, any)",
      lenient = "try_add",
      doc = "The sum of numbers or intervals, or a later date or timestamp.")
  static @Nullable Expr addRule(Invocation call) {
    return resolve(call, "+");
  }

  @Define(
      value = "-(any, any)",
      lenient = "try_subtract",
      doc =
          "The difference of numbers, intervals, dates or timestamps, or an earlier date or timestamp.")
  static @Nullable Expr subtractRule(Invocation call) {
    return resolve(call, "-");
  }

  @Define(
      value = "*(any, any)",
      lenient = "try_multiply",
      doc = "The product of numbers, or of an interval and a number.")
  static @Nullable Expr multiplyRule(Invocation call) {
    return resolve(call, "*");
  }

  @Define(
      value = "/(any, any)",
      lenient = "try_divide",
      doc = "The quotient with its fraction; integers give a DOUBLE.")
  static @Nullable Expr divideRule(Invocation call) {
    return resolve(call, "/");
  }

  @Define(
      value = "%|mod(any, any)",
      lenient = "try_mod",
      doc = "The remainder, with the sign of the dividend.")
  static @Nullable Expr remainderRule(Invocation call) {
    return resolve(call, "%");
  }

  @Define(value = "pmod(any, any)", doc = "The remainder, made positive.")
  static @Nullable Expr positiveRemainderRule(Invocation call) {
    return resolve(call, "%");
  }

  @Define(value = "div(any, any)", doc = "The whole part of the quotient, as a BIGINT.")
  static @Nullable Expr wholeQuotientRule(Invocation call) {
    return resolve(call, "div");
  }

  private static @Nullable Expr resolve(Invocation call, String operator) {
    if (!isNumberLike(call.type(0)) || !isNumberLike(call.type(1))) {
      return DateArithmetic.resolve(call, operator);
    }
    DataType left = Coercions.operandType(call.argument(0), call.type(1));
    DataType right = Coercions.operandType(call.argument(1), call.type(0));
    DataType common = requireNonNull(Coercions.wider(left, right, call.session().ansi()));
    if (common.kind() == Kind.DECIMAL) {
      left = left.kind() == Kind.NULL ? common : Decimals.typeHolding(left);
      right = right.kind() == Kind.NULL ? common : Decimals.typeHolding(right);
      return call.returning(
          DecimalArithmetic.resultType(operator, left, right),
          call.cast(call.argument(0), left),
          call.cast(call.argument(1), right));
    }
    if (operator.equals("div") && common.isFloating()) {
      return null;
    }
    DataType fallback = operator.equals("div") ? DataType.BIGINT : DataType.DOUBLE;
    DataType type =
        !common.isNumeric() || operator.equals("/") || operator.equals("div") ? fallback : common;
    return call.returning(
        type, call.cast(call.argument(0), type), call.cast(call.argument(1), type));
  }

  static boolean isNumberLike(DataType type) {
    return type.isNumeric() || type.kind() == Kind.STRING || type.kind() == Kind.NULL;
  }

  @Define(
      value = {"+(integral, integral)", "+(interval, interval)", "+(date, integral)"},
      internal = true)
  static long add(CallSite site, long left, long right) {
    long sum = left + right;
    return site.narrow(((left ^ sum) & (right ^ sum)) < 0 ? site.overflowed(sum) : sum);
  }

  @Define(
      value = {"-(integral, integral)", "-(interval, interval)", "-(date, integral)"},
      internal = true)
  static long subtract(CallSite site, long left, long right) {
    long difference = left - right;
    return site.narrow(
        ((left ^ right) & (left ^ difference)) < 0 ? site.overflowed(difference) : difference);
  }

  @Define(
      value = {"*(integral, integral)", "*(interval, integral)"},
      internal = true)
  static long multiply(CallSite site, long left, long right) {
    long product = left * right;
    return site.narrow(
        Math.multiplyHigh(left, right) == product >> 63 ? product : site.overflowed(product));
  }

  @Define(
      value = {"div(integral, integral)", "div(interval, interval)"},
      internal = true)
  static long wholeQuotient(CallSite site, long left, long right) {
    return left == Long.MIN_VALUE && right == -1 ? site.overflowed(left) : left / nonZero(right);
  }

  @Define(value = "%(integral, integral)", internal = true)
  static long remainder(long left, long right) {
    return left % nonZero(right);
  }

  @Define(value = "pmod(integral, integral)", internal = true)
  static long positiveRemainder(long left, long right) {
    long remainder = remainder(left, right);
    return remainder < 0 ? (remainder + right) % right : remainder;
  }

  @Define(value = "+(floating, floating)", internal = true)
  static double addDoubles(CallSite site, double left, double right) {
    return site.narrow(left + right);
  }

  @Define(value = "-(floating, floating)", internal = true)
  static double subtractDoubles(CallSite site, double left, double right) {
    return site.narrow(left - right);
  }

  @Define(value = "*(floating, floating)", internal = true)
  static double multiplyDoubles(CallSite site, double left, double right) {
    return site.narrow(left * right);
  }

  @Define(value = "/(double, double)", internal = true)
  static double divideDoubles(double left, double right) {
    return left / nonZero(right);
  }

  @Define(value = "%(floating, floating)", internal = true)
  static double remainderOfDoubles(double left, double right) {
    return left % nonZero(right);
  }

  @Define(value = "pmod(floating, floating)", internal = true)
  static double positiveRemainderOfDoubles(CallSite site, double left, double right) {
    double remainder = remainderOfDoubles(left, right);
    return remainder < 0 ? site.narrow(remainder + right) % right : remainder;
  }

  @Define(
      value = {"negative(integral): same", "negative(interval): same"},
      doc = "The value with its sign flipped.")
  static long negate(CallSite site, long value) {
    return subtract(site, 0, value);
  }

  @Define("negative(floating): same")
  static double negateDouble(double value) {
    return -value;
  }

  @Define(
      value = {"positive(numeric)", "positive(interval)"},
      doc = "The value itself.")
  static Expr positive(Invocation call) {
    return call.argument(0);
  }

  @Define(
      value = {"abs(integral): same", "abs(interval): same"},
      doc = "The value without its sign.")
  static long abs(CallSite site, long value) {
    return value < 0 ? negate(site, value) : value;
  }

  @Define("abs(floating): same")
  static double absOfDouble(double value) {
    return Math.abs(value);
  }

  static long nonZero(long divisor) {
    if (divisor == 0) {
      throw BadValue.divisionByZero();
    }
    return divisor;
  }

  static double nonZero(double divisor) {
    if (divisor == 0) {
      throw BadValue.divisionByZero();
    }
    return divisor;
  }
}

package io.nightjar.runtime.function.math;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** Powers, logarithms and other functions of numbers. */
public final class Numbers {
  private static final int LARGEST_FACTORIAL = 20;

  private Numbers() {}

  @Define(value = "sqrt(double): double", doc = "The square root.")
  static double sqrt(double value) {
    return Math.sqrt(value);
  }

  @Define(value = "cbrt(double): double", doc = "The cube root.")
  static double cbrt(double value) {
    return Math.cbrt(value);
  }

  @Define(value = "exp(double): double", doc = "e to a power.")
  static double exp(double value) {
    return StrictMath.exp(value);
  }

  @Define(value = "expm1(double): double", doc = "e to a power, less 1.")
  static double expm1(double value) {
    return StrictMath.expm1(value);
  }

  @Define(value = "sign|signum(double): double", doc = "-1, 0 or 1, by the sign.")
  static double sign(double value) {
    return Math.signum(value);
  }

  @Define(value = "degrees(double): double", doc = "Converts radians to degrees.")
  static double degrees(double value) {
    return Math.toDegrees(value);
  }

  @Define(value = "radians(double): double", doc = "Converts degrees to radians.")
  static double radians(double value) {
    return Math.toRadians(value);
  }

  @Define(value = "pi()", doc = "The ratio of a circle to its diameter.")
  static Expr pi(Invocation call) {
    return new Literal(Math.PI, DataType.DOUBLE);
  }

  @Define(value = "e()", doc = "The base of the natural logarithm.")
  static Expr euler(Invocation call) {
    return new Literal(Math.E, DataType.DOUBLE);
  }

  @Define(
      value = "pow|power(double, double): double",
      doc = "The first number to the power of the second.")
  static double power(double base, double exponent) {
    return StrictMath.pow(base, exponent);
  }

  @Define(
      value = "hypot(double, double): double",
      doc = "The square root of the sum of two squares.")
  static double hypotenuse(double first, double second) {
    return Math.hypot(first, second);
  }

  @Define(
      value = {"log|ln(double): double"},
      doc = "The natural logarithm, or that to the base given first; NULL unless positive.")
  static @Nullable Double log(double value) {
    return value <= 0 ? null : StrictMath.log(value);
  }

  @Define("log(double, double): double")
  static @Nullable Double logToBase(double base, double value) {
    return base <= 0 || value <= 0 ? null : StrictMath.log(value) / StrictMath.log(base);
  }

  @Define(value = "log2(double): double", doc = "The logarithm to base 2; NULL unless positive.")
  static @Nullable Double log2(double value) {
    return logToBase(2, value);
  }

  @Define(value = "log10(double): double", doc = "The logarithm to base 10; NULL unless positive.")
  static @Nullable Double log10(double value) {
    return value <= 0 ? null : StrictMath.log10(value);
  }

  @Define(value = "log1p(double): double", doc = "The natural logarithm of 1 more than the number.")
  static @Nullable Double log1p(double value) {
    return value <= -1 ? null : StrictMath.log1p(value);
  }

  @Define("sign(interval): double")
  static double signOfInterval(long interval) {
    return Long.signum(interval);
  }

  @Define(value = "factorial(int): bigint", doc = "The factorial of 0 to 20; otherwise NULL.")
  static @Nullable Long factorial(int number) {
    if (number < 0 || number > LARGEST_FACTORIAL) {
      return null;
    }
    long product = 1;
    for (int factor = 2; factor <= number; factor++) {
      product *= factor;
    }
    return product;
  }

  @Define(value = "isnan(double?): boolean", doc = "Whether the value is NaN; false for NULL.")
  static boolean isNan(@Nullable Object value) {
    return value instanceof Double number && number.isNaN();
  }

  @Define("width_bucket(interval, interval, interval, bigint): bigint")
  static @Nullable Long intervalBucket(long value, long from, long to, long buckets) {
    return widthBucket((double) value, (double) from, (double) to, buckets);
  }

  @Define(
      value = "width_bucket(double, double, double, bigint): bigint",
      doc = "The number of the bucket that a value falls in, of n equal ones between two bounds.")
  static @Nullable Long widthBucket(double value, double from, double to, long buckets) {
    if (buckets <= 0
        || buckets == Long.MAX_VALUE
        || Double.isNaN(value)
        || from == to
        || !Double.isFinite(from)
        || !Double.isFinite(to)) {
      return null;
    }
    if (from < to ? value < from : value > from) {
      return 0L;
    }
    return (from < to ? value >= to : value <= to)
        ? buckets + 1
        : (long) ((double) buckets * (value - from) / (to - from)) + 1;
  }
}

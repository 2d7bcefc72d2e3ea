package io.nightjar.runtime.function.math;

import io.nightjar.runtime.function.define.Define;

/** Circular and hyperbolic functions, in radians. */
public final class Trigonometry {
  private Trigonometry() {}

  @Define(value = "sin(double): double", doc = "The sine.")
  static double sin(double value) {
    return Math.sin(value);
  }

  @Define(value = "cos(double): double", doc = "The cosine.")
  static double cos(double value) {
    return Math.cos(value);
  }

  @Define(value = "tan(double): double", doc = "The tangent.")
  static double tan(double value) {
    return Math.tan(value);
  }

  @Define(value = "asin(double): double", doc = "The inverse sine.")
  static double asin(double value) {
    return Math.asin(value);
  }

  @Define(value = "acos(double): double", doc = "The inverse cosine.")
  static double acos(double value) {
    return Math.acos(value);
  }

  @Define(value = "atan(double): double", doc = "The inverse tangent.")
  static double atan(double value) {
    return Math.atan(value);
  }

  @Define(value = "sinh(double): double", doc = "The hyperbolic sine.")
  static double sinh(double value) {
    return Math.sinh(value);
  }

  @Define(value = "cosh(double): double", doc = "The hyperbolic cosine.")
  static double cosh(double value) {
    return Math.cosh(value);
  }

  @Define(value = "tanh(double): double", doc = "The hyperbolic tangent.")
  static double tanh(double value) {
    return Math.tanh(value);
  }

  @Define(value = "cot(double): double", doc = "The cotangent.")
  static double cot(double value) {
    return 1 / Math.tan(value);
  }

  @Define(value = "sec(double): double", doc = "The secant.")
  static double sec(double value) {
    return 1 / Math.cos(value);
  }

  @Define(value = "csc(double): double", doc = "The cosecant.")
  static double csc(double value) {
    return 1 / Math.sin(value);
  }

  @Define(value = "asinh(double): double", doc = "The inverse hyperbolic sine.")
  static double asinh(double value) {
    double size = Math.abs(value);
    double result =
        size > 2
            ? logOfHypotenuse(size, 1)
            : StrictMath.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
    return Math.copySign(result, value);
  }

  @Define(value = "acosh(double): double", doc = "The inverse hyperbolic cosine.")
  static double acosh(double value) {
    return value < 1 ? Double.NaN : logOfHypotenuse(value, -1);
  }

  @Define(value = "atanh(double): double", doc = "The inverse hyperbolic tangent.")
  static double atanh(double value) {
    return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
  }

  @Define(
      value = "atan2(double, double): double",
      doc = "The angle of the point (second, first) from the x axis.")
  static double atan2(double y, double x) {
    return Math.atan2(y + 0.0, x + 0.0);
  }

  private static double logOfHypotenuse(double value, int offset) {
    // The square of a huge value would overflow, and the offset is lost in it anyway.
    return value > 1e150
        ? StrictMath.log(value) + StrictMath.log(2)
        : StrictMath.log(value + Math.sqrt(value * value + offset));
  }
}

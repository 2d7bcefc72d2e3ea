package io.nightjar.runtime.function.kernel;

/**
 * Thrown by a function's method for a row that has no answer. The row becomes NULL in a {@code
 * try_} function or outside ANSI mode; otherwise the user is told the call and its values. An
 * {@link ArithmeticException} or {@link java.time.DateTimeException} is treated alike.
 */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadValue(String reason) {
    super(reason, null, false, false);
  }

  public static BadValue overflow() {
    return new BadValue("overflow");
  }

  public static BadValue divisionByZero() {
    return new BadValue("division by zero");
  }
}

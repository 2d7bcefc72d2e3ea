package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.TextFormatters;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that print values by a format. */
public final class Formatting {
  private static final int MAX_DOUBLE_FRACTION_DIGITS = 340;

  private Formatting() {}

  @Define(
      value = "format_string|printf(string, any?...): string",
      doc = "Fills a printf format such as '%05d-%s'.")
  static String formatString(CallSite site, String format, @Nullable Object... values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] == null ? null : toJava(site, site.type(i + 1), values[i]);
    }
    try {
      return String.format(Locale.US, format, values);
    } catch (IllegalFormatException mismatch) {
      throw new UserException(
          "the format '%s' does not fit its arguments: %s".formatted(format, mismatch.getMessage()),
          mismatch);
    }
  }

  private static Object toJava(CallSite site, DataType type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> (Long) value != 0;
      case TINYINT -> ((Long) value).byteValue();
      case SMALLINT -> ((Long) value).shortValue();
      case INT, DATE -> ((Long) value).intValue();
      case FLOAT -> ((Double) value).floatValue();
      case DECIMAL -> Decimals.toBigDecimal(value, type);
      default -> type.isNested() ? TextFormatters.format(type, value, site.zone()) : value;
    };
  }

  /** A pattern of {@link DecimalFormat} given as an argument. */
  static final class NumberLayout {
    private final DecimalFormat format;

    NumberLayout(String pattern) {
      try {
        format =
            new DecimalFormat(
                pattern.isEmpty() ? "#,##0" : pattern, DecimalFormatSymbols.getInstance(Locale.US));
      } catch (IllegalArgumentException invalid) {
        throw new UserException(
            "'" + pattern + "' is not a number pattern: write one like '#,##0.00'", invalid);
      }
    }
  }

  @Define(
      value = "format_number(numeric, string): string",
      doc =
          "Prints a number with commas and n digits after the point, or by a pattern such as '#,##0.00'.")
  static String formatNumber(CallSite site, Object number, NumberLayout layout) {
    return layout.format.format(toJava(site, site.type(0), number));
  }

  @Define("format_number(numeric, int): string")
  static @Nullable String formatNumberToDigits(CallSite site, Object number, int digits) {
    NumberLayout layout = site.state(NumberLayout.class, unused -> new NumberLayout(""));
    layout.format.setMinimumFractionDigits(Math.min(digits, MAX_DOUBLE_FRACTION_DIGITS));
    layout.format.setMaximumFractionDigits(Math.min(digits, MAX_DOUBLE_FRACTION_DIGITS));
    return digits < 0 ? null : formatNumber(site, number, layout);
  }

  @Define(
      value = {"to_char|to_varchar(date, string)", "to_char(timestamp, string)"},
      doc =
          "Prints a time as `date_format` does, bytes as 'hex', 'base64' or 'utf-8', or a number by a picture such as '999,990.00'.")
  static Expr timeToText(Invocation call) {
    return call.call("date_format", call.argument(0), call.argument(1));
  }

  @Define("to_char(binary, string)")
  static Expr binaryToText(Invocation call) {
    return switch (call.constantText(1).toLowerCase(Locale.ROOT)) {
      case "hex", "base64" -> call.call(call.constantText(1), call.argument(0));
      case "utf-8" -> call.call("decode", call.argument(0), call.argument(1));
      default ->
          throw new UserException(
              "the format of bytes must be 'hex', 'base64' or 'utf-8', not '"
                  + call.constantText(1)
                  + "'");
    };
  }

  @Define("to_char(numeric, string): string")
  static String numberToText(CallSite site, Object number, NumberPicture picture) {
    if (number instanceof Double floating && !Double.isFinite(floating)) {
      throw new BadValue("a number that is not finite");
    }
    return picture.format(
        number instanceof Double floating
            ? BigDecimal.valueOf(floating)
            : Decimals.toBigDecimal(number, site.type(0)));
  }

  @Define(
      value = "to_number(string, string)",
      lenient = "try_to_number",
      doc = "Reads a decimal by a picture such as '$999,990.00S'.")
  static Expr toNumberRule(Invocation call) {
    return call.returning(
        new NumberPicture(call.constantText(1)).type(), call.argument(0), call.constant(1));
  }

  @Define(value = "to_number(any, any)", internal = true)
  static BigDecimal toNumber(String text, NumberPicture picture) {
    return picture.parse(text);
  }
}

package io.nightjar.runtime.value;

import io.nightjar.runtime.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Intervals in their standard form: {@code INTERVAL '1 02:03:04.5' DAY TO SECOND}. */
public final class IntervalText {
  // Indexed like DataType.INTERVAL_UNITS: each unit in months or microseconds, and what precedes
  // it.
  private static final long[] UNIT_SIZES = {
    12, 1, Timestamps.DAY, Timestamps.HOUR, Timestamps.MINUTE, Timestamps.SECOND
  };
  private static final String SEPARATORS = "?-? ::";
  private static final int HOUR = 3;
  private static final int SECOND = 5;
  private static final Pattern LITERAL =
      Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+(.*)");
  private static final Pattern WHOLE = Pattern.compile("\\d{1,19}");
  private static final Pattern SECONDS = Pattern.compile("\\d{1,19}(\\.\\d{1,9})?");

  private IntervalText() {}

  /** The months or microseconds in one of {@link DataType#INTERVAL_UNITS}. */
  public static long unitSize(int unit) {
    return UNIT_SIZES[unit];
  }

  /** Drops what is finer than the type's last unit. */
  public static long truncate(long value, DataType type) {
    return type.scale() == SECOND ? value : value - value % UNIT_SIZES[type.scale()];
  }

  public static String format(long value, DataType type) {
    StringBuilder text = new StringBuilder(value < 0 ? "INTERVAL '-" : "INTERVAL '");
    long rest = value;
    for (int unit = type.precision(); unit <= type.scale(); unit++) {
      long count = Math.abs(rest / UNIT_SIZES[unit]);
      rest %= UNIT_SIZES[unit];
      if (unit > type.precision()) {
        text.append(SEPARATORS.charAt(unit));
      }
      text.append(unit >= HOUR && count < 10 ? "0" : "").append(count);
    }
    if (type.scale() == SECOND) {
      TextFormatters.appendFraction(text, Math.abs(rest));
    }
    return text + "' " + units(type);
  }

  /** Reads the standard form or just its quoted part; null if the text is neither. */
  public static @Nullable Long parse(String text, DataType type) {
    Matcher literal = LITERAL.matcher(text);
    if (!literal.matches()) {
      return parseFields(text, false, type);
    }
    return literal.group(3).replaceAll("\\s+", " ").equalsIgnoreCase(units(type))
        ? parseFields(literal.group(2), literal.group(1).equals("-"), type)
        : null;
  }

  private static String units(DataType type) {
    return type.toString().substring("INTERVAL ".length());
  }

  private static @Nullable Long parseFields(String text, boolean negated, DataType type) {
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    BigDecimal total = BigDecimal.ZERO;
    for (int unit = type.precision(); unit <= type.scale(); unit++) {
      int end =
          unit == type.scale() ? text.length() : text.indexOf(SEPARATORS.charAt(unit + 1), at);
      if (end < 0 || !(unit == SECOND ? SECONDS : WHOLE).matcher(text).region(at, end).matches()) {
        return null;
      }
      BigDecimal amount =
          new BigDecimal(text.substring(at, end)).multiply(BigDecimal.valueOf(UNIT_SIZES[unit]));
      if (unit > type.precision()
          && amount.compareTo(BigDecimal.valueOf(UNIT_SIZES[unit - 1])) >= 0) {
        return null;
      }
      total = total.add(amount);
      at = end + 1;
    }
    BigInteger value = (negated != text.startsWith("-") ? total.negate() : total).toBigInteger();
    int bits = type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL ? Integer.SIZE : Long.SIZE;
    return value.bitLength() < bits ? value.longValue() : null;
  }
}

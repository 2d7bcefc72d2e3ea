package io.nightjar.runtime.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.VectorBuilder;
import io.nightjar.runtime.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.Locale;

/**
 * Reads values from UTF-8 text as Spark's ANSI casts do, ignoring white space around them.
 *
 * <p>Each method takes the bytes from {@code start} up to {@code end}, says whether they were a
 * value, and leaves it in {@link #longValue}, {@link #doubleValue} or {@link #high}. Ordinary text
 * causes no allocation. An instance belongs to one thread.
 */
public final class TextParsers {
  private static final int EXACT_DOUBLE_DIGITS = 15;
  private static final int MAX_NUMBER_LENGTH = 10_000;

  private final ZoneId zone;
  private final DateTimeScanner dateTime = new DateTimeScanner();
  private long longValue;
  private long high;
  private double doubleValue;
  // What scanPlain found beside the digits.
  private int digitCount;
  private int fractionDigits;

  /** Timestamps that name no zone are read in the given one. */
  public TextParsers(ZoneId zone) {
    this.zone = zone.normalized();
  }

  /** The value of a type stored as a long, or the low half of a decimal. */
  public long longValue() {
    return longValue;
  }

  /** The high half of a decimal. */
  public long high() {
    return high;
  }

  public double doubleValue() {
    return doubleValue;
  }

  /** Appends the value of any type that is not nested; appends nothing if the text is not one. */
  public boolean append(DataType type, byte[] data, int start, int end, VectorBuilder target) {
    if (target instanceof BytesVector.Builder strings) {
      strings.appendBytes(data, start, end - start);
    } else if (!parse(type, data, start, end)) {
      return false;
    } else if (target instanceof LongVector.Builder longs) {
      longs.appendLong(longValue);
    } else if (target instanceof DoubleVector.Builder doubles) {
      doubles.appendDouble(doubleValue);
    } else {
      ((WideVector.Builder) target).appendWide(high, longValue);
    }
    return true;
  }

  /** Reads a boolean, number, date, timestamp or interval. */
  public boolean parse(DataType type, byte[] data, int start, int end) {
    while (start < end && isBlank(data[start])) {
      start++;
    }
    while (start < end && isBlank(data[end - 1])) {
      end--;
    }
    if (start == end) {
      return false;
    }
    return switch (type.kind()) {
      case BOOLEAN -> parseBoolean(data, start, end);
      case TINYINT -> parseLong(data, start, end) && longValue == (byte) longValue;
      case SMALLINT -> parseLong(data, start, end) && longValue == (short) longValue;
      case INT -> parseLong(data, start, end) && longValue == (int) longValue;
      case BIGINT -> parseLong(data, start, end);
      case DECIMAL -> parseDecimal(type, data, start, end);
      case FLOAT -> parseFloating(new String(data, start, end - start, ISO_8859_1), true);
      case DOUBLE -> parseDouble(data, start, end);
      case DATE -> found(dateTime.date(data, start, end));
      case TIMESTAMP -> found(dateTime.timestamp(data, start, end, zone));
      case TIMESTAMP_NTZ -> found(dateTime.timestamp(data, start, end, null));
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> parseInterval(type, data, start, end);
      default -> false;
    };
  }

  private static boolean isBlank(byte character) {
    return (character >= 0 && character <= ' ') || character == 0x7f;
  }

  private boolean found(boolean valid) {
    longValue = dateTime.value();
    return valid;
  }

  private boolean parseInterval(DataType type, byte[] data, int start, int end) {
    Long value = IntervalText.parse(new String(data, start, end - start, UTF_8), type);
    longValue = value == null ? 0 : value;
    return value != null;
  }

  private boolean parseBoolean(byte[] data, int start, int end) {
    boolean truth =
        spells(data, start, end, "true")
            || spells(data, start, end, "yes")
            || spells(data, start, end, "1");
    longValue = truth ? 1 : 0;
    return truth
        || spells(data, start, end, "false")
        || spells(data, start, end, "no")
        || spells(data, start, end, "0");
  }

  /** Whether the text is a word or its first letter, in any case. */
  private static boolean spells(byte[] data, int start, int end, String word) {
    if (end - start != 1 && end - start != word.length()) {
      return false;
    }
    for (int at = start; at < end; at++) {
      if (Character.toLowerCase((char) data[at]) != word.charAt(at - start)) {
        return false;
      }
    }
    return true;
  }

  private boolean parseLong(byte[] data, int start, int end) {
    boolean negative = data[start] == '-';
    int at = negative || data[start] == '+' ? start + 1 : start;
    if (at == end) {
      return false;
    }
    // Counting downward reaches Long.MIN_VALUE.
    long value = 0;
    for (; at < end; at++) {
      int digit = data[at] - '0';
      if (digit < 0 || digit > 9 || value < Long.MIN_VALUE / 10) {
        return false;
      }
      value = value * 10 - digit;
      if (value > 0) {
        return false;
      }
    }
    longValue = negative ? value : -value;
    return negative || value != Long.MIN_VALUE;
  }

  /** Reads up to 18 digits with an optional sign and point into {@link #longValue}. */
  private boolean scanPlain(byte[] data, int start, int end) {
    boolean negative = data[start] == '-';
    long value = 0;
    int digits = 0;
    int point = -1;
    for (int at = negative || data[start] == '+' ? start + 1 : start; at < end; at++) {
      int digit = data[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (data[at] == '.' && point < 0) {
        point = digits;
      } else {
        return false;
      }
    }
    longValue = negative ? -value : value;
    digitCount = digits;
    fractionDigits = point < 0 ? 0 : digits - point;
    return digits > 0 && digits <= DataType.MAX_LONG_PRECISION;
  }

  private boolean parseDecimal(DataType type, byte[] data, int start, int end) {
    if (scanPlain(data, start, end)
        && type.scale() - fractionDigits <= DataType.MAX_LONG_PRECISION) {
      int shift = type.scale() - fractionDigits;
      long value =
          shift < 0 ? Decimals.divideHalfUp(longValue, Decimals.powerOfTen(-shift)) : longValue;
      long factor = Decimals.powerOfTen(Math.max(shift, 0));
      high = Math.multiplyHigh(value, factor);
      longValue = value * factor;
      return Decimals.fits(high, longValue, type.precision());
    }
    if (end - start > MAX_NUMBER_LENGTH) {
      return false;
    }
    BigInteger unscaled;
    try {
      unscaled =
          Decimals.unscaled(new BigDecimal(new String(data, start, end - start, UTF_8)), type);
    } catch (NumberFormatException malformed) {
      return false;
    }
    if (unscaled == null) {
      return false;
    }
    high = Int128.of(unscaled).high();
    longValue = unscaled.longValue();
    return true;
  }

  private boolean parseDouble(byte[] data, int start, int end) {
    if (scanPlain(data, start, end) && digitCount <= EXACT_DOUBLE_DIGITS && longValue != 0) {
      // Both operands are exact, so the one rounding of the division gives the nearest double.
      doubleValue = (double) longValue / (double) Decimals.powerOfTen(fractionDigits);
      return true;
    }
    return parseFloating(new String(data, start, end - start, ISO_8859_1), false);
  }

  private boolean parseFloating(String text, boolean single) {
    try {
      doubleValue =
          switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan" -> Double.NaN;
            default -> single ? Float.parseFloat(text) : Double.parseDouble(text);
          };
      return true;
    } catch (NumberFormatException malformed) {
      return false;
    }
  }
}

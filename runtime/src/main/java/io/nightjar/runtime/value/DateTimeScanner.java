package io.nightjar.runtime.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code [+-]yyyy[-[m]m[-[d]d[( |T)[h]h[:[m]m[:[s]s[.fraction][zone]]]]]]} from trimmed text.
 */
final class DateTimeScanner {
  private static final int MICROSECOND_DIGITS = 6;

  private byte[] data = {};
  private int at;
  private int end;
  private long value;
  private boolean hasDay;
  private String lastZoneName = "Z";
  private @Nullable ZoneId lastZone = ZoneOffset.UTC;

  long value() {
    return value;
  }

  /** Whatever follows a whole date and a space or T is ignored. */
  boolean date(byte[] text, int start, int limit) {
    return scanDate(text, start, limit, 7)
        && value == (int) value
        && (at == end || skipSeparator());
  }

  /** Reads an instant, or with no zone given, a local time. */
  boolean timestamp(byte[] text, int start, int limit, @Nullable ZoneId defaultZone) {
    if (!scanDate(text, start, limit, 6)) {
      return false;
    }
    long time = at == end ? 0 : skipSeparator() ? scanTime() : -1;
    ZoneId zone = at == end || time < 0 ? defaultZone : scanZone();
    if (time < 0 || (at < end && zone == null)) {
      return false;
    }
    try {
      // Borrowing a day keeps the first day of the range from overflowing on the way.
      int borrowed = value < 0 ? 1 : 0;
      value =
          Math.addExact(
              Math.multiplyExact(value + borrowed, Timestamps.DAY),
              time - borrowed * Timestamps.DAY);
      if (defaultZone != null && zone != null) {
        value = Timestamps.toInstant(value, zone);
      }
      return true;
    } catch (ArithmeticException outOfRange) {
      return false;
    }
  }

  private boolean scanDate(byte[] text, int start, int limit, int yearDigits) {
    data = text;
    at = start;
    end = limit;
    boolean negative = !skip('+') && skip('-');
    int year = number(4, yearDigits);
    boolean hasMonth = skip('-');
    int month = hasMonth ? number(1, 2) : 1;
    hasDay = hasMonth && skip('-');
    int day = hasDay ? number(1, 2) : 1;
    if (year < 0 || !Dates.isValid(year, month, day)) {
      return false;
    }
    value = Dates.of(negative ? -year : year, month, day);
    return true;
  }

  private boolean skipSeparator() {
    return hasDay && (skip(' ') || skip('T'));
  }

  /** The microseconds since midnight, or -1. */
  private long scanTime() {
    int hour = number(1, 2);
    boolean hasMinute = skip(':');
    int minute = hasMinute ? number(1, 2) : 0;
    boolean hasSecond = hasMinute && skip(':');
    int second = hasSecond ? number(1, 2) : 0;
    if ((hour | minute | second) < 0
        || hour > 23
        || minute > 59
        || second > 59
        || (!hasSecond && at < end)) {
      return -1;
    }
    long micros = 0;
    if (skip('.')) {
      int digits = 0;
      for (; isDigit(); at++) {
        if (digits < MICROSECOND_DIGITS) {
          micros = micros * 10 + data[at] - '0';
          digits++;
        }
      }
      micros *= Decimals.powerOfTen(MICROSECOND_DIGITS - digits);
    }
    return hour * Timestamps.HOUR
        + minute * Timestamps.MINUTE
        + second * Timestamps.SECOND
        + micros;
  }

  private @Nullable ZoneId scanZone() {
    String name = new String(data, at, end - at, UTF_8);
    if (!name.equals(lastZoneName)) {
      lastZone = Timestamps.findZone(name.trim());
      lastZoneName = name;
    }
    return lastZone;
  }

  /** A run of digits, or -1 if it is too short or too long. */
  private int number(int fewest, int most) {
    int from = at;
    int number = 0;
    for (; isDigit(); at++) {
      number = number * 10 + data[at] - '0';
    }
    return at - from < fewest || at - from > most ? -1 : number;
  }

  private boolean isDigit() {
    return at < end && data[at] >= '0' && data[at] <= '9';
  }

  private boolean skip(char expected) {
    if (at < end && data[at] == expected) {
      at++;
      return true;
    }
    return false;
  }
}

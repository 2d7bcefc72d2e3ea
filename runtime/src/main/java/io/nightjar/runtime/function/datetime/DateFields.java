package io.nightjar.runtime.function.datetime;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Dates;
import io.nightjar.runtime.value.IntervalText;
import io.nightjar.runtime.value.Timestamps;
import java.util.List;
import java.util.Locale;

/** Functions that take a part of a date, timestamp or interval. */
public final class DateFields {
  private static final DataType SECONDS = DataType.decimal(8, 6);

  private DateFields() {}

  @Define(value = "year(date): int", doc = "The year.")
  static int year(long days) {
    return Dates.year(days);
  }

  @Define(value = "quarter(date): int", doc = "The quarter, 1 to 4.")
  static int quarter(long days) {
    return (Dates.month(days) + 2) / 3;
  }

  @Define(value = "month(date): int", doc = "The month, 1 to 12.")
  static int month(long days) {
    return Dates.month(days);
  }

  @Define(value = "day|dayofmonth(date): int", doc = "The day of the month.")
  static int day(long days) {
    return Dates.dayOfMonth(days);
  }

  @Define(value = "dayofyear(date): int", doc = "The day of the year, from 1.")
  static long dayOfYear(long days) {
    return days - Dates.of(Dates.year(days), 1, 1) + 1;
  }

  @Define(value = "dayofweek(date): int", doc = "1 for Sunday to 7 for Saturday.")
  static int dayOfWeek(long days) {
    return Dates.weekday(days + 1) + 1;
  }

  @Define(value = "weekday(date): int", doc = "0 for Monday to 6 for Sunday.")
  static int weekday(long days) {
    return Dates.weekday(days);
  }

  @Define(
      value = "weekofyear(date): int",
      doc = "The ISO week, which starts on Monday; week 1 holds 4 January.")
  static long weekOfYear(long days) {
    return (dayOfYear(thursdayOfWeek(days)) + 6) / 7;
  }

  @Define("$year_of_week(date): int")
  static int yearOfWeek(long days) {
    return Dates.year(thursdayOfWeek(days));
  }

  private static long thursdayOfWeek(long days) {
    return days - Dates.weekday(days) + 3;
  }

  @Define(value = "dayname(date): string", doc = "The weekday's name in three letters.")
  static String dayName(long days) {
    return "MonTueWedThuFriSatSun".substring(3 * weekday(days), 3 * weekday(days) + 3);
  }

  @Define(value = "monthname(date): string", doc = "The month's name in three letters.")
  static String monthName(long days) {
    return "JanFebMarAprMayJunJulAugSepOctNovDec".substring(3 * month(days) - 3, 3 * month(days));
  }

  @Define(value = "hour(timestamp): int", doc = "The hour, 0 to 23.")
  static long hour(CallSite site, long micros) {
    return timeOfDay(site, micros) / Timestamps.HOUR;
  }

  @Define(value = "minute(timestamp): int", doc = "The minute, 0 to 59.")
  static long minute(CallSite site, long micros) {
    return timeOfDay(site, micros) / Timestamps.MINUTE % 60;
  }

  @Define(value = "second(timestamp): int", doc = "The second, 0 to 59.")
  static long second(CallSite site, long micros) {
    return timeOfDay(site, micros) / Timestamps.SECOND % 60;
  }

  @Define(value = "$second_with_fraction(timestamp)", internal = true)
  static long secondWithFraction(CallSite site, long micros) {
    return timeOfDay(site, micros) % Timestamps.MINUTE;
  }

  private static long timeOfDay(CallSite site, long micros) {
    return Math.floorMod(Timestamps.toLocal(micros, site.clockZone()), Timestamps.DAY);
  }

  @Define(
      value = "extract|date_part|datepart(string, any)",
      doc =
          "A field of a date, timestamp or interval: YEAR, YEAROFWEEK, QUARTER, MONTH, WEEK, DAY, DAYOFWEEK, DAYOFWEEK_ISO, DOY, HOUR, MINUTE or SECOND.")
  static Expr extract(Invocation call) {
    if (call.constant(0).value() == null) {
      return new Literal(null, DataType.DOUBLE);
    }
    String field = canonicalField(call.constantText(0).toUpperCase(Locale.ROOT));
    Expr source = call.argument(1);
    if (source.type().isInterval()) {
      return intervalField(field, source);
    }
    return switch (field) {
      case "YEAR", "QUARTER", "MONTH", "DAY", "DAYOFWEEK", "HOUR", "MINUTE" ->
          call.call(field, source);
      case "YEAROFWEEK" -> call.call("$year_of_week", source);
      case "WEEK" -> call.call("weekofyear", source);
      case "DOY" -> call.call("dayofyear", source);
      case "DAYOFWEEK_ISO" -> call.call("+", call.call("weekday", source), Literal.ofInt(1));
      case "SECOND" ->
          new Expr.Call(
              "$second_with_fraction", Exprs.children(call.call("second", source)), SECONDS);
      default ->
          throw new UserException(
              "cannot extract '"
                  + field
                  + "': use YEAR, YEAROFWEEK, QUARTER, MONTH, WEEK, DAY, DAYOFWEEK, DAYOFWEEK_ISO, DOY, HOUR, MINUTE or SECOND");
    };
  }

  private static String canonicalField(String field) {
    return switch (field) {
      case "Y", "YEARS", "YR", "YRS" -> "YEAR";
      case "QTR" -> "QUARTER";
      case "MON", "MONS", "MONTHS" -> "MONTH";
      case "W", "WEEKS" -> "WEEK";
      case "D", "DAYS" -> "DAY";
      case "DOW" -> "DAYOFWEEK";
      case "DOW_ISO" -> "DAYOFWEEK_ISO";
      case "H", "HOURS", "HR", "HRS" -> "HOUR";
      case "M", "MIN", "MINS", "MINUTES" -> "MINUTE";
      case "S", "SEC", "SECONDS", "SECS" -> "SECOND";
      default -> field;
    };
  }

  private static Expr intervalField(String field, Expr interval) {
    int unit = DataType.INTERVAL_UNITS.indexOf(field);
    if (unit < interval.type().precision() || unit > interval.type().scale()) {
      throw new UserException(
          "cannot extract '" + field + "' from an " + interval.type() + ": name one of its units");
    }
    boolean largest = field.equals("YEAR") || field.equals("DAY");
    boolean seconds = field.equals("SECOND");
    Expr modulus = Literal.ofBigint(largest ? Long.MAX_VALUE : IntervalText.unitSize(unit - 1));
    Expr size = Literal.ofBigint(seconds ? 1 : IntervalText.unitSize(unit));
    return new Expr.Call(
        "$interval_field",
        List.of(interval, modulus, size),
        seconds ? SECONDS : largest ? DataType.INT : DataType.TINYINT);
  }

  @Define(value = "$interval_field(interval, bigint, bigint)", internal = true)
  static long fieldOfInterval(long interval, long modulus, long size) {
    return (modulus == Long.MAX_VALUE ? interval : interval % modulus) / size;
  }
}

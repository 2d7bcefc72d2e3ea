package io.nightjar.runtime.function.datetime;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Timestamps;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Functions that make dates, timestamps and intervals from numbers, and move between zones. */
public final class DateConversions {
  private static final int MICROSECOND_SCALE = 6;
  private static final long MILLISECOND = 1000;

  private DateConversions() {}

  @Define(value = "current_timestamp|now()", doc = "The time at which the statement started.")
  static Expr now(Invocation call) {
    return new Literal(call.session().startMicros(), DataType.TIMESTAMP);
  }

  @Define(value = "localtimestamp()", doc = "The wall-clock time at which the statement started.")
  static Expr localNow(Invocation call) {
    return call.cast(now(call), DataType.TIMESTAMP_NTZ);
  }

  @Define(value = "current_date|curdate()", doc = "The date on which the statement started.")
  static Expr today(Invocation call) {
    return call.cast(now(call), DataType.DATE);
  }

  @Define(value = "current_timezone()", doc = "The session's time zone.")
  static Expr currentZone(Invocation call) {
    ZoneId zone = call.session().zone();
    return Literal.ofString(zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
  }

  @Define(
      value = {"unix_date(date): int", "date_from_unix_date(int): date"},
      doc = "Converts between a date and the days since 1970-01-01.")
  static long days(long days) {
    return days;
  }

  @Define(
      value = {"unix_micros(timestamp_ltz): bigint", "timestamp_micros(integral): timestamp"},
      doc = "Converts between a timestamp and the microseconds since 1970.")
  static long micros(long micros) {
    return micros;
  }

  @Define(value = "unix_millis(timestamp_ltz): bigint", doc = "The milliseconds since 1970.")
  static long toMillis(long micros) {
    return Math.floorDiv(micros, MILLISECOND);
  }

  @Define(value = "unix_seconds(timestamp_ltz): bigint", doc = "The seconds since 1970.")
  static long toSeconds(long micros) {
    return Math.floorDiv(micros, Timestamps.SECOND);
  }

  @Define(
      value = "timestamp_millis(integral): timestamp",
      doc = "The timestamp so many milliseconds after 1970.")
  static long fromMillis(long millis) {
    return Math.multiplyExact(millis, MILLISECOND);
  }

  @Define(
      value = "timestamp_seconds(integral): timestamp",
      doc = "The timestamp so many seconds after 1970.")
  static long fromSeconds(long seconds) {
    return Math.multiplyExact(seconds, Timestamps.SECOND);
  }

  @Define("timestamp_seconds(decimal): timestamp")
  static long fromDecimalSeconds(BigDecimal seconds) {
    return seconds.movePointRight(MICROSECOND_SCALE).longValueExact();
  }

  @Define("timestamp_seconds(double): timestamp")
  static @Nullable Long fromDoubleSeconds(double seconds) {
    return Double.isFinite(seconds) ? (Long) (long) (seconds * Timestamps.SECOND) : null;
  }

  /** A time zone given as an argument. */
  static final class Zone {
    private final ZoneId id;

    Zone(String name) {
      id = Timestamps.zone(name);
    }
  }

  @Define(
      value = "from_utc_timestamp(timestamp_ltz, string): timestamp",
      doc = "Takes a time as UTC and gives what the clocks of a zone then show.")
  static long fromUtc(long micros, Zone zone) {
    return Timestamps.toLocal(micros, zone.id);
  }

  @Define(
      value = "to_utc_timestamp(timestamp_ltz, string): timestamp",
      doc = "Takes a time as shown in a zone and gives it in UTC.")
  static long toUtc(long micros, Zone zone) {
    return Timestamps.toInstant(micros, zone.id);
  }

  @Define(
      value = "convert_timezone(string, string, timestamp_ntz): timestamp_ntz",
      doc = "Moves a wall-clock time from one zone, by default the session's, to another.")
  static long convertZone(Zone source, Zone target, long local) {
    return fromUtc(toUtc(local, source), target);
  }

  @Define("convert_timezone(string, timestamp_ntz): timestamp_ntz")
  static long convertFromSessionZone(CallSite site, Zone target, long local) {
    return fromUtc(Timestamps.toInstant(local, site.zone()), target);
  }

  @Define(value = "make_date(int, int, int): date", doc = "The date of a year, month and day.")
  static long makeDate(int year, int month, int day) {
    return Math.toIntExact(LocalDate.of(year, month, day).toEpochDay());
  }

  @Define(
      value = "make_timestamp_ntz(int, int, int, int, int, double): timestamp_ntz",
      lenient = "try_make_timestamp_ntz",
      doc = "The wall-clock time of a year, month, day, hour, minute and second.")
  static long makeLocal(int year, int month, int day, int hour, int minute, double seconds) {
    if (!(seconds >= 0 && seconds <= 60)) {
      throw new BadValue("seconds outside 0 to 60");
    }
    long start =
        Timestamps.of(LocalDateTime.of(year, month, day, hour, minute).toInstant(ZoneOffset.UTC));
    return Math.addExact(start, Math.round(seconds * Timestamps.SECOND));
  }

  @Define(
      value = "make_timestamp|make_timestamp_ltz(int, int, int, int, int, double): timestamp",
      lenient = "try_make_timestamp",
      doc =
          "The timestamp of a year, month, day, hour, minute and second, in the session's zone or a given one.")
  static long makeTimestamp(
      CallSite site, int year, int month, int day, int hour, int minute, double seconds) {
    return Timestamps.toInstant(makeLocal(year, month, day, hour, minute, seconds), site.zone());
  }

  @Define("make_timestamp(int, int, int, int, int, double, string): timestamp")
  static long makeTimestampInZone(
      int year, int month, int day, int hour, int minute, double seconds, Zone zone) {
    return toUtc(makeLocal(year, month, day, hour, minute, seconds), zone);
  }

  @Define(
      value = "make_ym_interval(int=0, int=0): year_month_interval",
      doc = "An interval of years and months.")
  static long makeMonths(CallSite site, long years, long months) {
    return site.narrow(years * 12 + months);
  }

  @Define(
      value = "make_dt_interval(int=0, int=0, int=0, double=0): day_time_interval",
      doc = "An interval of days, hours, minutes and seconds.")
  static long makeDuration(long days, long hours, long minutes, double seconds) {
    long whole = Math.multiplyExact((days * 24 + hours) * 60 + minutes, Timestamps.MINUTE);
    return Math.addExact(whole, Math.round(seconds * Timestamps.SECOND));
  }
}

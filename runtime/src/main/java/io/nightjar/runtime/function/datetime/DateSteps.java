package io.nightjar.runtime.function.datetime;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.value.Dates;
import io.nightjar.runtime.value.Timestamps;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that move, truncate or measure between dates and timestamps. */
public final class DateSteps {
  private static final double DAYS_PER_MONTH = 31;

  private DateSteps() {}

  @Define(value = "date_add|dateadd(date, int): date", doc = "The date n days later.")
  static long addDays(CallSite site, long days, long count) {
    return site.narrow(days + count);
  }

  @Define(value = "date_sub(date, int): date", doc = "The date n days earlier.")
  static long subtractDays(CallSite site, long days, long count) {
    return site.narrow(days - count);
  }

  @Define(
      value = "datediff|date_diff(date, date): int",
      doc = "The days from the second date to the first.")
  static int daysBetween(int end, int start) {
    return end - start;
  }

  @Define(
      value = "add_months(date, int): date",
      doc = "The date n months later, or that month's last day.")
  static long addMonths(CallSite site, long days, long months) {
    return site.narrow(Dates.plusMonths(days, months));
  }

  @Define(value = "last_day(date): date", doc = "The last day of the month.")
  static long lastDay(long days) {
    return days - Dates.dayOfMonth(days) + Dates.lengthOfMonth(Dates.year(days), Dates.month(days));
  }

  @Define(
      value = "next_day(date, string): date",
      doc = "The first later date that falls on a weekday, such as 'MO', 'Mon' or 'Monday'.")
  static long nextDay(long days, String weekday) {
    String name = weekday.toUpperCase(Locale.ROOT);
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equals(name)
          || ((name.length() == 2 || name.length() == 3) && day.name().startsWith(name))) {
        return days + 1 + Math.floorMod(day.getValue() - 1 - Dates.weekday(days + 1), 7);
      }
    }
    throw new BadValue("unknown day of the week");
  }

  @Define(
      value = "months_between(timestamp_ltz, timestamp_ltz, boolean=true): double",
      doc =
          "The months from the second time to the first, at 31 days each; rounded to 8 digits unless told not to.")
  static double monthsBetween(CallSite site, long end, long start, boolean round) {
    long endDay = Timestamps.toDays(end, site.zone());
    long startDay = Timestamps.toDays(start, site.zone());
    double months =
        (Dates.year(endDay) - Dates.year(startDay)) * 12
            + Dates.month(endDay)
            - Dates.month(startDay);
    int days = Dates.dayOfMonth(endDay) - Dates.dayOfMonth(startDay);
    if (days == 0 || (lastDay(endDay) == endDay && lastDay(startDay) == startDay)) {
      return months;
    }
    long secondsPerDay = Timestamps.DAY / Timestamps.SECOND;
    long seconds =
        days * secondsPerDay
            + secondOfDay(end, endDay, site.zone())
            - secondOfDay(start, startDay, site.zone());
    double exact = months + (double) seconds / (DAYS_PER_MONTH * (double) secondsPerDay);
    return round ? (double) Math.round(exact * 1e8) / 1e8 : exact;
  }

  private static long secondOfDay(long instant, long day, ZoneId zone) {
    return (instant - Timestamps.startOfDay(day, zone)) / Timestamps.SECOND;
  }

  /** A level to truncate to: some months, or else a unit of fixed length, or else unknown. */
  static final class Level {
    private final int months;
    private final @Nullable ChronoUnit unit;

    Level(String name) {
      String level = name.toUpperCase(Locale.ROOT);
      months =
          switch (level) {
            case "YEAR", "YYYY", "YY" -> 12;
            case "QUARTER" -> 3;
            case "MONTH", "MON", "MM" -> 1;
            default -> 0;
          };
      unit = level.equals("DD") ? ChronoUnit.DAYS : fixedUnit(level);
    }

    boolean spansDays() {
      return months > 0 || unit == ChronoUnit.WEEKS;
    }

    long firstDay(long days) {
      int month = Dates.month(days);
      return months == 0
          ? days - Dates.weekday(days)
          : Dates.of(Dates.year(days), month - (month - 1) % months, 1);
    }
  }

  private static @Nullable ChronoUnit fixedUnit(String name) {
    return switch (name) {
      case "MICROSECOND" -> ChronoUnit.MICROS;
      case "MILLISECOND" -> ChronoUnit.MILLIS;
      case "SECOND" -> ChronoUnit.SECONDS;
      case "MINUTE" -> ChronoUnit.MINUTES;
      case "HOUR" -> ChronoUnit.HOURS;
      case "DAY" -> ChronoUnit.DAYS;
      case "WEEK" -> ChronoUnit.WEEKS;
      default -> null;
    };
  }

  @Define(
      value = "trunc(date, string): date",
      doc = "The first day of the YEAR, QUARTER, MONTH or WEEK; NULL for another unit.")
  static @Nullable Long truncateDate(long days, Level level) {
    return level.spansDays() ? level.firstDay(days) : null;
  }

  @Define(
      value = "date_trunc(string, timestamp_ltz): timestamp",
      doc =
          "The start of the YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND or MILLISECOND; NULL for another unit.")
  static @Nullable Long truncateTimestamp(CallSite site, Level level, long instant) {
    ZoneId zone = site.zone();
    if (level.spansDays()) {
      return Timestamps.startOfDay(level.firstDay(Timestamps.toDays(instant, zone)), zone);
    }
    if (level.unit == null) {
      return null;
    }
    return zone instanceof ZoneOffset
        ? Math.subtractExact(
            instant,
            Math.floorMod(
                Timestamps.toLocal(instant, zone), level.unit.getDuration().toNanos() / 1000))
        : Timestamps.of(Timestamps.atZone(instant, zone).truncatedTo(level.unit).toInstant());
  }

  /** The unit of {@code timestampadd} and {@code timestampdiff}. */
  static final class Step {
    private final ChronoUnit unit;
    private final int multiple;

    Step(String name) {
      String step = name.toUpperCase(Locale.ROOT);
      ChronoUnit found =
          switch (step) {
            case "YEAR", "QUARTER", "MONTH" -> ChronoUnit.MONTHS;
            case "DAYOFYEAR" -> ChronoUnit.DAYS;
            default -> fixedUnit(step);
          };
      if (found == null) {
        throw new UserException(
            name
                + " is not a unit of time: use YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND, MILLISECOND or MICROSECOND");
      }
      unit = found;
      multiple = Math.max(1, new Level(step).months);
    }
  }

  @Define(
      value = "timestampadd(string, bigint, timestamp)",
      doc = "Adds a number of units to a timestamp.")
  static Expr addUnitsRule(Invocation call) {
    return call.returning(call.type(2));
  }

  @Define(value = "timestampadd(string, bigint, any)", internal = true)
  static long addUnits(CallSite site, Step step, long count, long micros) {
    return step.unit == ChronoUnit.MONTHS
        ? Timestamps.plusMonths(micros, Math.multiplyExact(count, step.multiple), site.clockZone())
        : Timestamps.plus(
            micros,
            Math.multiplyExact(count, step.unit.getDuration().toNanos() / 1000),
            site.clockZone());
  }

  @Define(
      value = "timestampdiff|timediff(string, timestamp_ltz, timestamp_ltz): bigint",
      doc = "The whole units from the first timestamp to the second.")
  static long unitsBetween(CallSite site, Step step, long start, long end) {
    return step.unit.between(
            Timestamps.toDateTime(Timestamps.toLocal(start, site.zone())),
            Timestamps.toDateTime(Timestamps.toLocal(end, site.zone())))
        / step.multiple;
  }
}

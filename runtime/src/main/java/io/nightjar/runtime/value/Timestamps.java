package io.nightjar.runtime.value;

import io.nightjar.runtime.error.UserException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Microseconds since the epoch. An <em>instant</em> counts from midnight UTC; a <em>local</em>
 * value is a wall clock's reading, counted as if that clock were in UTC.
 */
public final class Timestamps {
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  private Timestamps() {}

  /**
   * A zone by any name that Spark takes, such as {@code Europe/Paris}, {@code PST} or {@code
   * +1:00}.
   */
  public static ZoneId zone(String name) {
    ZoneId zone = findZone(name);
    if (zone == null) {
      throw new UserException(
          "'"
              + name
              + "' is not a time zone: use a region such as 'Europe/Paris' or an offset such as '+01:00'");
    }
    return zone;
  }

  static @Nullable ZoneId findZone(String name) {
    if (name.equals("Z") || name.equals("UTC")) {
      return ZoneOffset.UTC;
    }
    String padded =
        name.indexOf(':') < 0
            ? name
            : name.replaceFirst("([+-])(\\d):", "$10$2:")
                .replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
    try {
      return ZoneId.of(padded, ZoneId.SHORT_IDS).normalized();
    } catch (DateTimeException unknown) {
      return null;
    }
  }

  public static long toLocal(long instant, ZoneId zone) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed
            ? fixed
            : zone.getRules().getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, SECOND)));
    return Math.addExact(instant, offset.getTotalSeconds() * SECOND);
  }

  /** A time that the clocks skip moves forward; one that they repeat is the earlier. */
  public static long toInstant(long local, ZoneId zone) {
    return zone instanceof ZoneOffset fixed
        ? Math.subtractExact(local, fixed.getTotalSeconds() * SECOND)
        : of(toDateTime(local).atZone(zone).toInstant());
  }

  /** The date on which an instant falls. */
  public static long toDays(long instant, ZoneId zone) {
    return Math.floorDiv(toLocal(instant, zone), DAY);
  }

  /** The instant at which a date starts. */
  public static long startOfDay(long days, ZoneId zone) {
    return toInstant(Math.multiplyExact(days, DAY), zone);
  }

  public static LocalDateTime toDateTime(long local) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(local, SECOND), (int) Math.floorMod(local, SECOND) * 1000, ZoneOffset.UTC);
  }

  public static ZonedDateTime atZone(long instant, ZoneId zone) {
    return Instant.EPOCH.plus(instant, ChronoUnit.MICROS).atZone(zone);
  }

  public static long of(Instant instant) {
    long seconds = instant.getEpochSecond();
    long micros = instant.getNano() / 1000;
    // Borrowing a second keeps the earliest timestamps from overflowing on the way.
    return seconds < 0
        ? Math.addExact(Math.multiplyExact(seconds + 1, SECOND), micros - SECOND)
        : Math.addExact(Math.multiplyExact(seconds, SECOND), micros);
  }

  /** Adds months on the wall clock. */
  public static long plusMonths(long instant, long months, ZoneId zone) {
    return of(atZone(instant, zone).plusMonths(months).toInstant());
  }

  /** Adds microseconds, of which whole days follow the wall clock. */
  public static long plus(long instant, long micros, ZoneId zone) {
    return zone instanceof ZoneOffset
        ? Math.addExact(instant, micros)
        : Math.addExact(of(atZone(instant, zone).plusDays(micros / DAY).toInstant()), micros % DAY);
  }
}

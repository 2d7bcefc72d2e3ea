package io.nightjar.runtime.value;

import java.time.Year;

/** Days since 1970-01-01 in the proleptic Gregorian calendar, without allocation. */
public final class Dates {
  // Counting from 0000-03-01 puts the leap day at the end of a year.
  private static final int DAYS_TO_EPOCH = 719_468;
  private static final int DAYS_PER_ERA = 146_097;

  private static final int START_OF_1901 = -25_202;
  private static final int START_OF_2100 = 47_482;

  private Dates() {}

  public static long of(long year, int month, int day) {
    long marchYear = month <= 2 ? year - 1 : year;
    long era = Math.floorDiv(marchYear, 400);
    long yearOfEra = marchYear - era * 400;
    int dayOfYear = (153 * (month > 2 ? month - 3 : month + 9) + 2) / 5 + day - 1;
    return era * DAYS_PER_ERA
        + yearOfEra * 365
        + yearOfEra / 4
        - yearOfEra / 100
        + dayOfYear
        - DAYS_TO_EPOCH;
  }

  public static boolean isValid(long year, int month, int day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= lengthOfMonth(year, month);
  }

  public static int lengthOfMonth(long year, int month) {
    if (month == 2) {
      return Year.isLeap(year) ? 29 : 28;
    }
    return 30 + ((month + (month >> 3)) & 1);
  }

  public static int year(long days) {
    // From 1901 to 2099, every fourth year is a leap year.
    return days >= START_OF_1901 && days < START_OF_2100
        ? 1901 + (4 * (int) (days - START_OF_1901) + 3) / 1461
        : (int) (civil(days) >> 9);
  }

  public static int month(long days) {
    return (int) (civil(days) >> 5) & 15;
  }

  public static int dayOfMonth(long days) {
    return (int) civil(days) & 31;
  }

  /** 0 for Monday to 6 for Sunday. */
  public static int weekday(long days) {
    return Math.floorMod(days + 3, 7);
  }

  /** The same day of another month, or that month's last. */
  public static long plusMonths(long days, long months) {
    long total = year(days) * 12L + month(days) - 1 + months;
    long year = Math.floorDiv(total, 12);
    int month = Math.floorMod(total, 12) + 1;
    return of(year, month, Math.min(dayOfMonth(days), lengthOfMonth(year, month)));
  }

  /** The year, then four bits of month and five of day. */
  private static long civil(long days) {
    long era = Math.floorDiv(days + DAYS_TO_EPOCH, DAYS_PER_ERA);
    int dayOfEra = (int) (days + DAYS_TO_EPOCH - era * DAYS_PER_ERA);
    int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
    int dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
    int marchMonth = (5 * dayOfYear + 2) / 153;
    int day = dayOfYear - (153 * marchMonth + 2) / 5 + 1;
    int nextYear = marchMonth / 10;
    return (era * 400 + yearOfEra + nextYear) << 9 | (marchMonth + 3 - 12 * nextYear) << 5 | day;
  }
}

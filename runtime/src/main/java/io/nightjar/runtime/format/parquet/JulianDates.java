package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.type.DataType;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Which columns count their days before October 1582 in the Julian calendar, as older Spark did.
 * Such values keep the date that their writer showed, as in Spark today.
 */
record JulianDates(boolean int96, boolean others) {
  static final JulianDates NONE = new JulianDates(false, false);

  private static final long FIRST_GREGORIAN_DAY = -141_427;
  private static final long MILLIS_PER_DAY = 86_400_000L;

  static JulianDates of(FileMetaData metadata) {
    Map<String, String> notes = new HashMap<>();
    for (KeyValue note :
        Objects.requireNonNullElse(metadata.key_value_metadata, List.<KeyValue>of())) {
      notes.put(note.key, Objects.requireNonNullElse(note.value, ""));
    }
    String version = notes.getOrDefault("org.apache.spark.version", "");
    boolean beforeThree = version.startsWith("2.");
    return new JulianDates(
        beforeThree
            || version.startsWith("3.0.")
            || notes.containsKey("org.apache.spark.legacyINT96"),
        beforeThree || notes.containsKey("org.apache.spark.legacyDateTime"));
  }

  boolean covers(SchemaElement element, DataType type) {
    return element.type == Type.INT96
        ? int96
        : others && (type.equals(DataType.DATE) || type.equals(DataType.TIMESTAMP));
  }

  /**
   * Moves a date, or a timestamp with so many units a day, to the same day of the Gregorian
   * calendar.
   */
  static long rebase(long value, long unitsPerDay) {
    long day = Math.floorDiv(value, unitsPerDay);
    if (day >= FIRST_GREGORIAN_DAY) {
      return value;
    }
    Calendar julian = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    julian.setTimeInMillis(day * MILLIS_PER_DAY);
    int year =
        julian.get(Calendar.ERA) == GregorianCalendar.BC
            ? 1 - julian.get(Calendar.YEAR)
            : julian.get(Calendar.YEAR);
    long firstOfMonth = LocalDate.of(year, julian.get(Calendar.MONTH) + 1, 1).toEpochDay();
    return value + (firstOfMonth + julian.get(Calendar.DAY_OF_MONTH) - 1 - day) * unitsPerDay;
  }
}

package io.nightjar.runtime.format.text;

import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.DateTimePatterns;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;

/** The zone and the patterns of a text file's dates and timestamps. */
public record DateTimeOptions(ZoneId zone, Map<DataType.Kind, DateTimePatterns> patterns) {
  public static DateTimeOptions of(Options options, ZoneId sessionZone) {
    Map<DataType.Kind, DateTimePatterns> patterns = new EnumMap<>(DataType.Kind.class);
    options
        .find("dateFormat")
        .ifPresent(pattern -> patterns.put(DataType.Kind.DATE, DateTimePatterns.of(pattern)));
    options
        .find("timestampFormat")
        .ifPresent(pattern -> patterns.put(DataType.Kind.TIMESTAMP, DateTimePatterns.of(pattern)));
    options
        .find("timestampNTZFormat")
        .ifPresent(
            pattern -> patterns.put(DataType.Kind.TIMESTAMP_NTZ, DateTimePatterns.of(pattern)));
    try {
      return new DateTimeOptions(
          options
              .find("timeZone")
              .map(zone -> ZoneId.of(zone, ZoneId.SHORT_IDS))
              .orElse(sessionZone),
          patterns);
    } catch (DateTimeException e) {
      throw options.invalid("timeZone", "use a zone such as UTC, +02:00 or Europe/Oslo");
    }
  }
}

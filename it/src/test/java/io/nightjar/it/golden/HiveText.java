package io.nightjar.it.golden;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.IntervalText;
import io.nightjar.runtime.value.TextFormatters;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells types and values as the golden files do. */
record HiveText(ZoneId zone) {
  static String schema(List<Field> fields) {
    return fields.stream()
        .map(field -> field.name() + ":" + type(field.type()))
        .collect(Collectors.joining(",", "struct<", ">"));
  }

  static String type(DataType type) {
    return switch (type.kind()) {
      case ARRAY -> "array<" + type(type.elementType()) + ">";
      case MAP -> "map<" + type(type.keyType()) + "," + type(type.valueType()) + ">";
      case STRUCT -> schema(type.fields());
      default -> type.toString().toLowerCase(Locale.ROOT);
    };
  }

  String row(List<Field> fields, List<?> values) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> value(fields.get(i).type(), values.get(i), false))
        .collect(Collectors.joining("\t"));
  }

  private String value(DataType type, Object value, boolean nested) {
    if (value == null) {
      return nested ? "null" : "NULL";
    }
    return switch (type.kind()) {
      case STRING -> nested ? "\"" + value + "\"" : value.toString();
      case BINARY -> value.toString();
      case YEAR_MONTH_INTERVAL -> months((Long) value);
      case DAY_TIME_INTERVAL -> duration(IntervalText.truncate((Long) value, type));
      case ARRAY ->
          ((List<?>) value)
              .stream()
                  .map(element -> value(type.elementType(), element, true))
                  .collect(Collectors.joining(",", "[", "]"));
      case MAP ->
          ((List<?>) value)
              .stream()
                  .map(entry -> entry(type, (List<?>) entry))
                  .sorted()
                  .collect(Collectors.joining(",", "{", "}"));
      case STRUCT -> struct(type.fields(), (List<?>) value);
      default -> TextFormatters.format(type, value, zone);
    };
  }

  private String entry(DataType map, List<?> entry) {
    return value(map.keyType(), entry.get(0), true)
        + ":"
        + value(map.valueType(), entry.get(1), true);
  }

  private String struct(List<Field> fields, List<?> values) {
    return IntStream.range(0, fields.size())
        .mapToObj(
            i ->
                "\""
                    + fields.get(i).name()
                    + "\":"
                    + value(fields.get(i).type(), values.get(i), true))
        .collect(Collectors.joining(",", "{", "}"));
  }

  private static String months(long months) {
    return (months < 0 ? "-" : "") + Math.abs(months / 12) + "-" + Math.abs(months % 12);
  }

  private static String duration(long micros) {
    Duration length = Duration.of(micros, ChronoUnit.MICROS).abs();
    return "%s%d %02d:%02d:%02d.%09d"
        .formatted(
            micros < 0 ? "-" : "",
            length.toDays(),
            length.toHoursPart(),
            length.toMinutesPart(),
            length.toSecondsPart(),
            length.toNanosPart());
  }
}

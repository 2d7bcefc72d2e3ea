package io.nightjar.runtime.format.hivetext;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The properties of Hive's LazySimpleSerDe.
 *
 * @param levels the separator of columns, and then of each deeper level of nesting
 * @param escape the byte that makes the next one ordinary, or {@link #NO_ESCAPE}
 * @param escapesLineBreaks whether an escaped n or r is a line break
 * @param lastTakesRest whether the last column runs to the end of the line
 */
@SuppressWarnings("ArrayRecordComponent")
record Delimiters(
    byte[][] levels,
    byte[] nullText,
    int escape,
    boolean escapesLineBreaks,
    boolean lastTakesRest) {
  static final int NO_ESCAPE = Integer.MIN_VALUE;

  /** Hive's separators for the levels that have no property. */
  private static final byte[] DEEPER = {
    4, 5, 6, 7, 8, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29
  };

  static Delimiters of(Options options) {
    options.refuse("timestamp.formats");
    List<byte[]> levels = new ArrayList<>();
    levels.add(separator(options.find("field.delim", "serialization.format"), 1));
    // Hive 2 misspells this property, and its tables keep the spelling.
    levels.add(separator(options.find("collection.delim", "colelction.delim"), 2));
    levels.add(separator(options.find("mapkey.delim"), 3));
    for (byte deeper : DEEPER) {
      levels.add(new byte[] {deeper});
    }
    Optional<String> escape = options.find("escape.delim");
    if (separator(escape, '\\').length != 1) {
      throw options.invalid("escape.delim", "use one ASCII character");
    }
    return new Delimiters(
        levels.toArray(new byte[0][]),
        options.text("serialization.null.format", "\\N").getBytes(UTF_8),
        escape.isPresent() ? separator(escape, '\\')[0] : NO_ESCAPE,
        options.flag("serialization.escape.crlf", false),
        options.flag("serialization.last.column.takes.rest", false));
  }

  /** A number stands for the byte of that value. */
  private static byte[] separator(Optional<String> property, int fallback) {
    String text = property.filter(value -> !value.isEmpty()).orElse(String.valueOf(fallback));
    return text.matches("-?\\d{1,3}")
        ? new byte[] {(byte) Integer.parseInt(text)}
        : text.getBytes(UTF_8);
  }

  /** How many levels of separators lie inside a value of a type. */
  static int depth(DataType type) {
    int own = type.kind() == DataType.Kind.MAP ? 2 : type.isNested() ? 1 : 0;
    return own + type.fields().stream().mapToInt(field -> depth(field.type())).max().orElse(0);
  }

  /** Where the next separator of a level is, or {@code end}. */
  int find(int level, byte[] data, int start, int end) {
    byte[] separator = levels[level];
    if (escape == NO_ESCAPE) {
      return ByteSearch.indexOf(data, start, end, separator);
    }
    int at = ByteSearch.indexOf(data, start, end, separator[0], (byte) escape);
    while (at < end && !ByteSearch.startsWith(data, at, end, separator)) {
      at =
          ByteSearch.indexOf(
              data, at + (data[at] == escape ? 2 : 1), end, separator[0], (byte) escape);
    }
    return at;
  }
}

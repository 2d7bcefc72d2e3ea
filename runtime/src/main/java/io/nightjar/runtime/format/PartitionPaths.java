package io.nightjar.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.value.TextParsers;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one codec between boxed partition values and Hive's {@code name=value} directories. */
public final class PartitionPaths {
  /** Stands for NULL and for the empty string, which reads back as NULL. */
  public static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";

  private PartitionPaths() {}

  /** The relative directory of a partition, such as {@code day=2026-03-01/city=Oslo}. */
  public static String format(
      List<Field> columns, List<? extends @Nullable Object> values, Session session) {
    List<String> segments = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      Field column = columns.get(index);
      Object value = values.get(index);
      String text =
          value == null ? "" : TextFormatters.format(column.type(), value, session.zone());
      if (value instanceof Bytes bytes && !bytes.equals(Bytes.of(text))) {
        throw new UserException(
            "a value of partition column "
                + column.name()
                + " is not UTF-8 text, so it cannot name a directory; partition by its hex() instead");
      }
      segments.add(
          escape(column.name()) + "=" + (text.isEmpty() ? DEFAULT_PARTITION : escape(text)));
    }
    return String.join("/", segments);
  }

  /** The values that a relative directory names; empty unless it names exactly these columns. */
  public static Optional<List<@Nullable Object>> parse(
      List<Field> columns, String directory, Session session) {
    String[] segments = directory.isEmpty() ? new String[0] : directory.split("/", -1);
    if (segments.length != columns.size()) {
      return Optional.empty();
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (String segment : segments) {
      Field column = columns.get(values.size());
      if (columnName(segment).filter(column.name()::equalsIgnoreCase).isEmpty()) {
        return Optional.empty();
      }
      values.add(value(column, segment, session));
    }
    return Optional.of(values);
  }

  /** The column that one directory's name gives a value to, if it has that form. */
  public static Optional<String> columnName(String segment) {
    int equals = segment.indexOf('=');
    return equals <= 0 ? Optional.empty() : Optional.of(unescape(segment.substring(0, equals)));
  }

  private static @Nullable Object value(Field column, String segment, Session session) {
    String text = unescape(segment.substring(segment.indexOf('=') + 1));
    if (text.isEmpty() || text.equals(DEFAULT_PARTITION)) {
      return null;
    }
    byte[] bytes = text.getBytes(UTF_8);
    VectorBuilder value = VectorBuilder.create(column.type(), 1);
    if (!new TextParsers(session.zone()).append(column.type(), bytes, 0, bytes.length, value)) {
      throw new UserException(
          "directory %s does not name a %s for partition column %s; rename it or move it away"
              .formatted(segment, column.type(), column.name()));
    }
    return value.build().get(0);
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character < ' ' || ESCAPED.indexOf(character) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) character));
      } else {
        escaped.append(character);
      }
    }
    return escaped.toString();
  }

  private static String unescape(String name) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      if (name.charAt(at) == '%'
          && at + 2 < name.length()
          && HexFormat.isHexDigit(name.charAt(at + 1))
          && HexFormat.isHexDigit(name.charAt(at + 2))) {
        text.append((char) HexFormat.fromHexDigits(name, at + 1, at + 3));
        at += 2;
      } else {
        text.append(name.charAt(at));
      }
    }
    return text.toString();
  }
}

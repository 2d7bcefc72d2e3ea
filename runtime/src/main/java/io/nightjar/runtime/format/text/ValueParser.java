package io.nightjar.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.value.DateTimePatterns;
import io.nightjar.runtime.value.TextParsers;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.VectorBuilder;
import io.nightjar.runtime.vector.WideVector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one primitive type from the text of a file, by the file's patterns if it has any. */
public final class ValueParser {
  private static final int YEAR_DIGITS = 4;

  private static final Pattern GROUPED_DIGITS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(?:,\\d{3}){1,12}(?:\\.\\d*)?");

  private final DataType type;
  private final boolean temporal;
  private final ZoneId zone;
  private final @Nullable DateTimePatterns pattern;
  private final TextParsers parsers;

  public ValueParser(DataType type, DateTimeOptions options) {
    this.type = type;
    this.temporal =
        List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMP_NTZ).contains(type);
    this.zone = options.zone();
    this.pattern = options.patterns().get(type.kind());
    this.parsers = new TextParsers(zone);
  }

  /** Appends the value; appends nothing if the text is not one. */
  public boolean append(byte[] data, int start, int end, VectorBuilder target) {
    if (pattern == null) {
      return !isSerialDay(data, start, end) && parsers.append(type, data, start, end, target);
    }
    Object value = parse(data, start, end);
    if (value != null) {
      target.append(value);
    }
    return value != null;
  }

  /**
   * Appends a decimal such as 1,234.50, if the text is one. A comma in any other place may be a
   * decimal point, so it is not passed over.
   */
  public boolean appendGrouped(byte[] data, int start, int end, VectorBuilder target) {
    if (type.kind() != DataType.Kind.DECIMAL) {
      return false;
    }
    String text = new String(data, start, end - start, UTF_8).strip();
    if (!GROUPED_DIGITS.matcher(text).matches()) {
      return false;
    }
    byte[] digits = text.replace(",", "").getBytes(UTF_8);
    return append(digits, 0, digits.length, target);
  }

  /** The boxed value, or null if the text is not one. */
  public @Nullable Object parse(byte[] data, int start, int end) {
    if (pattern != null) {
      String text = new String(data, start, end - start, UTF_8).strip();
      return switch (type.kind()) {
        case DATE -> pattern.parseDate(text);
        case TIMESTAMP -> pattern.parse(text, zone);
        default -> pattern.parseLocal(text);
      };
    }
    if (type.storage() == Storage.BYTES) {
      return Bytes.of(Arrays.copyOfRange(data, start, end));
    }
    if (isSerialDay(data, start, end) || !parsers.parse(type, data, start, end)) {
      return null;
    }
    return switch (type.storage()) {
      case DOUBLE -> parsers.doubleValue();
      case WIDE -> WideVector.toBigInteger(parsers.high(), parsers.longValue());
      default -> parsers.longValue();
    };
  }

  /** A cast takes a spreadsheet's day number, or 260301, for a year. */
  private boolean isSerialDay(byte[] data, int start, int end) {
    if (!temporal) {
      return false;
    }
    int first = ByteSearch.skipBlanks(data, start, end);
    return end - first > YEAR_DIGITS
        && data[first + YEAR_DIGITS] != '-'
        && new String(data, first, end - first, UTF_8).strip().matches("\\d{5,}");
  }

  public @Nullable Object parse(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return parse(bytes, 0, bytes.length);
  }
}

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
import org.jspecify.annotations.Nullable;

/** Reads one primitive type from the text of a file, by the file's patterns if it has any. */
public final class ValueParser {
  private final DataType type;
  private final ZoneId zone;
  private final @Nullable DateTimePatterns pattern;
  private final TextParsers parsers;

  public ValueParser(DataType type, DateTimeOptions options) {
    this.type = type;
    this.zone = options.zone();
    this.pattern = options.patterns().get(type.kind());
    this.parsers = new TextParsers(zone);
  }

  /** Appends the value; appends nothing if the text is not one. */
  public boolean append(byte[] data, int start, int end, VectorBuilder target) {
    if (pattern == null) {
      return parsers.append(type, data, start, end, target);
    }
    Object value = parse(data, start, end);
    if (value != null) {
      target.append(value);
    }
    return value != null;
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
    if (!parsers.parse(type, data, start, end)) {
      return null;
    }
    return switch (type.storage()) {
      case DOUBLE -> parsers.doubleValue();
      case WIDE -> WideVector.toBigInteger(parsers.high(), parsers.longValue());
      default -> parsers.longValue();
    };
  }

  public @Nullable Object parse(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return parse(bytes, 0, bytes.length);
  }
}

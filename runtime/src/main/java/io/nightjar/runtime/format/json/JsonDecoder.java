package io.nightjar.runtime.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.ValueParser;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON values of one type into boxed values, as Spark does. An instance belongs to one
 * thread.
 */
public final class JsonDecoder {
  /** Hears of each value that does not fit its type. Unless it throws, the value becomes NULL. */
  public interface Listener {
    void unfit(String path, DataType type, String value) throws IOException;
  }

  private static final JsonFactory WRITERS = new JsonFactory();
  private static final int MAX_REMEMBERED_NAMES = 4096;

  private final String path;
  private final DataType type;
  private final Listener listener;
  private final ValueParser scalars;
  private final JsonDecoder[] children;
  private final List<String> names;
  private final Map<String, Integer> fieldsByKey = new HashMap<>();
  private final OutputBuffer number = new OutputBuffer();

  public JsonDecoder(String path, DataType type, DateTimeOptions dateTimes, Listener listener) {
    this.path = path;
    this.type = type;
    this.listener = listener;
    this.scalars = new ValueParser(type, dateTimes);
    this.names = Field.names(type.fields());
    this.children =
        type.fields().stream()
            .map(
                field ->
                    new JsonDecoder(
                        path.isEmpty() ? field.name() : path + "." + field.name(),
                        field.type(),
                        dateTimes,
                        listener))
            .toArray(JsonDecoder[]::new);
  }

  /** Reads the value that starts at the current token, and stops at its last token. */
  public @Nullable Object read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    Object value =
        switch (type.kind()) {
          case STRING -> Bytes.of(text(parser));
          case STRUCT -> token == JsonToken.START_OBJECT ? readStruct(parser) : null;
          case MAP -> token == JsonToken.START_OBJECT ? readMap(parser) : null;
          case ARRAY -> token == JsonToken.START_ARRAY ? readArray(parser) : null;
          default -> token.isScalarValue() ? readScalar(parser, token) : null;
        };
    if (value == null) {
      String text = text(parser);
      if (!text.isEmpty()) {
        listener.unfit(path, type, text);
      }
    }
    return value;
  }

  private @Nullable Object readScalar(JsonParser parser, JsonToken token) throws IOException {
    Kind kind = type.kind();
    if (kind == Kind.BINARY) {
      try {
        return token == JsonToken.VALUE_STRING
            ? Bytes.of(Base64.getDecoder().decode(parser.getText()))
            : null;
      } catch (IllegalArgumentException notBase64) {
        return null;
      }
    }
    if (token == JsonToken.VALUE_STRING) {
      return scalars.parse(parser.getText());
    }
    if (token.isBoolean()) {
      return kind == Kind.BOOLEAN ? Long.valueOf(token == JsonToken.VALUE_TRUE ? 1 : 0) : null;
    }
    if (kind == Kind.DOUBLE) {
      return parser.getDoubleValue();
    }
    if (kind == Kind.TIMESTAMP && token == JsonToken.VALUE_NUMBER_INT) {
      BigInteger micros = parser.getBigIntegerValue().multiply(BigInteger.valueOf(1_000_000));
      return micros.bitLength() < Long.SIZE ? micros.longValue() : null;
    }
    if (!type.isNumeric()) {
      return null;
    }
    char[] characters = parser.getTextCharacters();
    int offset = parser.getTextOffset();
    int length = parser.getTextLength();
    number.truncate(0);
    number.reserve(length);
    for (int i = 0; i < length; i++) {
      number.data()[i] = (byte) characters[offset + i];
    }
    return scalars.parse(number.data(), 0, length);
  }

  private List<@Nullable Object> readStruct(JsonParser parser) throws IOException {
    @Nullable Object[] values = new Object[children.length];
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      int field = fieldOf(key);
      // A key in another case stands in only for a missing one.
      if (field < 0 || (values[field] != null && !key.equals(names.get(field)))) {
        parser.skipChildren();
      } else {
        values[field] = children[field].read(parser);
      }
    }
    return Arrays.asList(values);
  }

  private int fieldOf(String key) {
    Integer field = fieldsByKey.get(key);
    if (field == null) {
      field = Schemas.indexOf(names, key);
      if (fieldsByKey.size() < MAX_REMEMBERED_NAMES) {
        fieldsByKey.put(key, field);
      }
    }
    return field;
  }

  private List<@Nullable Object> readArray(JsonParser parser) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(children[0].read(parser));
    }
    return items;
  }

  private List<List<@Nullable Object>> readMap(JsonParser parser) throws IOException {
    Map<Object, List<@Nullable Object>> entries = new LinkedHashMap<>();
    for (String text = parser.nextFieldName(); text != null; text = parser.nextFieldName()) {
      parser.nextToken();
      Object key = children[0].scalars.parse(text);
      Object value = children[1].read(parser);
      if (key == null) {
        listener.unfit(children[0].path, type.keyType(), text);
      } else {
        entries.put(key, Arrays.asList(key, value));
      }
    }
    return new ArrayList<>(entries.values());
  }

  /** A scalar's text, or an object or array as JSON. */
  private static String text(JsonParser parser) throws IOException {
    if (parser.currentToken().isScalarValue()) {
      return parser.getText();
    }
    StringWriter json = new StringWriter();
    try (JsonGenerator generator = WRITERS.createGenerator(json)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          generator.writeNumber(parser.getText());
        } else {
          generator.copyCurrentEvent(parser);
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return json.toString();
  }
}

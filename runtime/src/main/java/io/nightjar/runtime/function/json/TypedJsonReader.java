package io.nightjar.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.nightjar.runtime.format.json.JsonDecoder;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON values as Spark's {@code from_json} does, which is stricter than reading a file: keys
 * match in case, a string is no number, and an element that does not fit voids its array or map.
 */
final class TypedJsonReader {
  private static final Set<String> NOT_FINITE =
      Set.of("NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF");

  private final DataType type;
  private final Runnable onUnfit;
  private final JsonDecoder scalars;
  private final List<TypedJsonReader> children;
  private final List<String> names;

  TypedJsonReader(DataType type, DateTimeOptions dateTimes, Runnable onUnfit) {
    this.type = type;
    this.onUnfit = onUnfit;
    scalars =
        new JsonDecoder(
            "", type.isNested() ? DataType.STRING : type, dateTimes, (path, expected, value) -> {});
    children =
        type.fields().stream()
            .map(field -> new TypedJsonReader(field.type(), dateTimes, onUnfit))
            .toList();
    names = Field.names(type.fields());
  }

  /** Consumes the value at the current token; null if it is null or does not fit. */
  @Nullable Object read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    Object value =
        switch (type.kind()) {
          case STRUCT -> token == JsonToken.START_OBJECT ? readStruct(parser) : null;
          case MAP -> token == JsonToken.START_OBJECT ? readItems(parser) : null;
          case ARRAY -> token == JsonToken.START_ARRAY ? readItems(parser) : null;
          default ->
              token == JsonToken.VALUE_STRING && !takesString(parser.getText())
                  ? null
                  : scalars.read(parser);
        };
    if (value == null) {
      parser.skipChildren();
      onUnfit.run();
    }
    return value;
  }

  private boolean takesString(String text) {
    return type.isFloating()
        ? NOT_FINITE.contains(text)
        : !type.isIntegral() && type.kind() != Kind.BOOLEAN;
  }

  private List<?> readStruct(JsonParser parser) throws IOException {
    @Nullable Object[] values = new Object[children.size()];
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      int field = names.indexOf(key);
      if (field < 0) {
        parser.skipChildren();
      } else {
        values[field] = children.get(field).read(parser);
      }
    }
    return Arrays.asList(values);
  }

  /** The elements of an array, or the entries of a map. */
  private @Nullable List<?> readItems(JsonParser parser) throws IOException {
    Map<Object, @Nullable Object> items = new LinkedHashMap<>();
    boolean map = type.kind() == Kind.MAP;
    boolean fits = true;
    while (!parser.nextToken().isStructEnd()) {
      Object key = items.size();
      if (map) {
        key = Bytes.of(parser.currentName());
        parser.nextToken();
      }
      boolean absent = parser.hasToken(JsonToken.VALUE_NULL);
      Object value = children.get(children.size() - 1).read(parser);
      fits &= absent || value != null;
      items.put(key, map ? Arrays.asList(key, value) : value);
    }
    return fits ? new ArrayList<>(items.values()) : null;
  }
}

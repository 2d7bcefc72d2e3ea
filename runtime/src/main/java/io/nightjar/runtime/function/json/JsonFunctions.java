package io.nightjar.runtime.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that look into JSON text without a schema. Malformed text gives NULL. */
public final class JsonFunctions {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  private JsonFunctions() {}

  /** Takes something from a parser that stands on its first token. */
  interface Reader<T> {
    @Nullable T read(JsonParser parser) throws IOException;
  }

  /** What a reader finds in a text; null if the text is empty or malformed. */
  static <T> @Nullable T read(JsonFactory factory, Bytes json, Reader<T> reader) {
    try (JsonParser parser = factory.createParser(json.data(), json.start(), json.length())) {
      return parser.nextToken() == null ? null : reader.read(parser);
    } catch (IOException malformed) {
      return null;
    }
  }

  /** The current value as compact JSON. */
  static String copy(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      return parser.getNumberValue().toString();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      generator.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  @Define(
      value = "get_json_object(string, string): string",
      doc = "The value at a path such as '$.items[0].name': a string bare, anything else as JSON.")
  static @Nullable String atPath(Bytes json, JsonPath path) {
    return read(FACTORY, json, path::find);
  }

  @Define(value = "json_array_length(string): int", doc = "The number of elements of a JSON array.")
  static @Nullable Long arrayLength(Bytes json) {
    return read(
        FACTORY,
        json,
        parser -> {
          if (!parser.isExpectedStartArrayToken()) {
            return null;
          }
          long length = 0;
          for (; parser.nextToken() != JsonToken.END_ARRAY; length++) {
            parser.skipChildren();
          }
          return length;
        });
  }

  @Define(value = "json_object_keys(string): array<string>", doc = "The keys of a JSON object.")
  static @Nullable List<Bytes> keys(Bytes json) {
    return read(
        FACTORY,
        json,
        parser -> {
          if (!parser.isExpectedStartObjectToken()) {
            return null;
          }
          List<Bytes> keys = new ArrayList<>();
          for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            keys.add(Bytes.of(key));
            parser.nextToken();
            parser.skipChildren();
          }
          return keys;
        });
  }

  /** The generator {@code json_tuple}, as one struct with a field for each key. */
  @Define("$json_tuple(string, string, string...)")
  static Expr tupleRule(Invocation call) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < call.count() - 1; i++) {
      fields.add(new Field("c" + i, DataType.STRING));
    }
    return call.returning(DataType.struct(fields));
  }

  @Define(value = "$json_tuple(string?, string?...)", internal = true)
  static List<?> tuple(@Nullable Object json, @Nullable Object... keys) {
    List<?> values =
        json == null ? null : read(FACTORY, (Bytes) json, parser -> fields(parser, keys));
    return values == null ? Collections.nCopies(keys.length, null) : values;
  }

  private static @Nullable List<?> fields(JsonParser parser, @Nullable Object[] keys)
      throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      return null;
    }
    @Nullable Object[] values = new Object[keys.length];
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Bytes key = Bytes.of(name);
      JsonToken token = parser.nextToken();
      if (token == JsonToken.VALUE_NULL || !Arrays.asList(keys).contains(key)) {
        parser.skipChildren();
        continue;
      }
      Bytes value = Bytes.of(token == JsonToken.VALUE_STRING ? parser.getText() : copy(parser));
      for (int i = 0; i < keys.length; i++) {
        values[i] = key.equals(keys[i]) ? value : values[i];
      }
    }
    return Arrays.asList(values);
  }
}

package io.nightjar.catalog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose members are text, objects and lists of objects. Jackson's data binding would
 * add a quarter of a second to every start.
 */
public final class JsonObject {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final Map<String, Object> members = new LinkedHashMap<>();

  public static JsonObject parse(byte[] json) throws IOException {
    try (JsonParser parser = FACTORY.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IOException("Not a JSON object");
      }
      return read(parser);
    }
  }

  private static JsonObject read(JsonParser parser) throws IOException {
    JsonObject object = new JsonObject();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_ARRAY) {
        List<JsonObject> items = new ArrayList<>();
        while (parser.nextToken() == JsonToken.START_OBJECT) {
          items.add(read(parser));
        }
        object.with(name, items);
      } else {
        object.with(name, token == JsonToken.START_OBJECT ? read(parser) : parser.getText());
      }
    }
    return object;
  }

  /** Adds a member, unless its value is null. */
  public JsonObject with(String name, @Nullable Object value) {
    if (value != null) {
      members.put(name, value);
    }
    return this;
  }

  public JsonObject withTexts(String name, Map<String, String> texts) {
    JsonObject object = new JsonObject();
    texts.forEach(object::with);
    return with(name, object);
  }

  public @Nullable String optionalText(String name) {
    return (String) members.get(name);
  }

  public String text(String name) {
    return (String) required(name);
  }

  public int number(String name) {
    return members.containsKey(name) ? Integer.parseInt(text(name)) : 0;
  }

  public long longNumber(String name) {
    return members.containsKey(name) ? Long.parseLong(text(name)) : 0;
  }

  public boolean flag(String name) {
    return Boolean.parseBoolean(optionalText(name));
  }

  public Map<String, String> texts(String name) {
    Map<String, String> texts = new LinkedHashMap<>();
    ((JsonObject) required(name)).members.forEach((key, value) -> texts.put(key, (String) value));
    return texts;
  }

  public <T> List<T> list(String name, Function<JsonObject, T> decoder) {
    return ((List<?>) members.getOrDefault(name, List.of()))
        .stream().map(item -> decoder.apply((JsonObject) item)).toList();
  }

  private Object required(String name) {
    Object value = members.get(name);
    if (value == null) {
      throw new IllegalArgumentException("it has no " + name);
    }
    return value;
  }

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator generator = FACTORY.createGenerator(bytes)) {
      write(generator, this);
    }
    return bytes.toByteArray();
  }

  private static void write(JsonGenerator generator, Object value) throws IOException {
    if (value instanceof JsonObject object) {
      generator.writeStartObject();
      for (Map.Entry<String, Object> member : object.members.entrySet()) {
        generator.writeFieldName(member.getKey());
        write(generator, member.getValue());
      }
      generator.writeEndObject();
    } else if (value instanceof List<?> items) {
      generator.writeStartArray();
      for (Object item : items) {
        write(generator, item);
      }
      generator.writeEndArray();
    } else {
      generator.writeObject(value);
    }
  }
}

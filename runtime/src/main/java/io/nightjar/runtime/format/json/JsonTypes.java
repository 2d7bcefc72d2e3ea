package io.nightjar.runtime.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Infers the type of JSON values as Spark does, with fields in order of name. */
public final class JsonTypes {
  private static final int BIGINT_DIGITS = 20;

  private final boolean primitivesAsString;
  private DataType.@Nullable Kind kind;
  private int digits;
  private final Map<String, JsonTypes> fields = new TreeMap<>();
  private @Nullable JsonTypes items;

  public JsonTypes(boolean primitivesAsString) {
    this.primitivesAsString = primitivesAsString;
  }

  /** Widens the type to hold the value that starts at the current token. */
  public void add(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      widen(Kind.STRUCT);
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        fields.computeIfAbsent(key, name -> new JsonTypes(primitivesAsString)).add(parser);
      }
    } else if (token == JsonToken.START_ARRAY) {
      widen(Kind.ARRAY);
      JsonTypes itemType = items == null ? new JsonTypes(primitivesAsString) : items;
      items = itemType;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        itemType.add(parser);
      }
    } else if (token != JsonToken.VALUE_NULL && parser.getTextLength() > 0) {
      widen(
          primitivesAsString || token == JsonToken.VALUE_STRING
              ? Kind.STRING
              : token.isBoolean() ? Kind.BOOLEAN : numberKind(parser));
    }
  }

  private Kind numberKind(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT) {
      return Kind.DOUBLE;
    }
    boolean big = parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
    digits = Math.max(digits, big ? parser.getDecimalValue().precision() : BIGINT_DIGITS);
    return !big ? Kind.BIGINT : digits <= DataType.MAX_PRECISION ? Kind.DECIMAL : Kind.DOUBLE;
  }

  private void widen(Kind other) {
    if (kind == null || kind == other) {
      kind = other;
    } else if (isNumber(kind) && isNumber(other)) {
      kind = kind.compareTo(other) > 0 ? kind : other;
    } else {
      kind = Kind.STRING;
    }
  }

  private static boolean isNumber(Kind kind) {
    return kind == Kind.BIGINT || kind == Kind.DECIMAL || kind == Kind.DOUBLE;
  }

  /** The type so far; empty for objects that never had a field. */
  public Optional<DataType> type() {
    return switch (kind == null ? Kind.STRING : kind) {
      case BOOLEAN -> Optional.of(DataType.BOOLEAN);
      case BIGINT -> Optional.of(DataType.BIGINT);
      case DECIMAL -> Optional.of(DataType.decimal(digits, 0));
      case DOUBLE -> Optional.of(DataType.DOUBLE);
      case ARRAY -> requireNonNull(items).type().map(DataType::array);
      case STRUCT -> {
        List<Field> members = new ArrayList<>();
        fields.forEach(
            (name, field) -> field.type().ifPresent(type -> members.add(new Field(name, type))));
        yield members.isEmpty() ? Optional.empty() : Optional.of(DataType.struct(members));
      }
      default -> Optional.of(DataType.STRING);
    };
  }
}

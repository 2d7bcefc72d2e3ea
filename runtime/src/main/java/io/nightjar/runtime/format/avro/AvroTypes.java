package io.nightjar.runtime.format.avro;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Maps between Avro's schemas and SQL's types, as Spark does. */
final class AvroTypes {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final int MAX_DEPTH = 100;

  /** Holds a field's SQL name where Avro does not allow that name. */
  private static final String SQL_NAME = "nightjar.name";

  private AvroTypes() {}

  static String sqlName(Schema.Field field) {
    return Objects.requireNonNullElse(field.getProp(SQL_NAME), field.name());
  }

  /** A union's branches other than null. */
  static List<Schema> branches(Schema union) {
    return union.getTypes().stream()
        .filter(branch -> branch.getType() != Schema.Type.NULL)
        .toList();
  }

  static String logicalName(Schema schema) {
    LogicalType logical = schema.getLogicalType();
    return logical == null ? "" : logical.getName();
  }

  static DataType toSql(Schema schema) {
    return toSql(schema, new ArrayList<>());
  }

  private static DataType toSql(Schema schema, List<String> enclosingRecords) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
        && decimal.getPrecision() <= DataType.MAX_PRECISION) {
      return DataType.decimal(decimal.getPrecision(), decimal.getScale());
    }
    String logical = logicalName(schema);
    return switch (schema.getType()) {
      case NULL -> DataType.NULL;
      case BOOLEAN -> DataType.BOOLEAN;
      case INT -> logical.equals("date") ? DataType.DATE : DataType.INT;
      case LONG ->
          logical.startsWith("timestamp-")
              ? DataType.TIMESTAMP
              : logical.startsWith("local-timestamp-") ? DataType.TIMESTAMP_NTZ : DataType.BIGINT;
      case FLOAT -> DataType.FLOAT;
      case DOUBLE -> DataType.DOUBLE;
      case STRING, ENUM -> DataType.STRING;
      case BYTES, FIXED -> DataType.BINARY;
      case ARRAY -> DataType.array(toSql(schema.getElementType(), enclosingRecords));
      case MAP -> DataType.map(DataType.STRING, toSql(schema.getValueType(), enclosingRecords));
      case UNION ->
          union(branches(schema).stream().map(branch -> toSql(branch, enclosingRecords)).toList());
      case RECORD -> {
        if (enclosingRecords.contains(schema.getFullName())
            || enclosingRecords.size() > MAX_DEPTH) {
          throw new UserException(
              "the Avro record "
                  + schema.getFullName()
                  + " contains itself or nests too deeply; declare just the columns that you need");
        }
        enclosingRecords.add(schema.getFullName());
        List<Field> fields =
            schema.getFields().stream()
                .map(field -> new Field(sqlName(field), toSql(field.schema(), enclosingRecords)))
                .toList();
        enclosingRecords.remove(enclosingRecords.size() - 1);
        yield DataType.struct(fields);
      }
    };
  }

  private static DataType union(List<DataType> types) {
    if (types.size() <= 1) {
      return types.isEmpty() ? DataType.NULL : types.get(0);
    }
    for (List<DataType> pair :
        List.of(List.of(DataType.INT, DataType.BIGINT), List.of(DataType.FLOAT, DataType.DOUBLE))) {
      if (pair.containsAll(types)) {
        return pair.get(1);
      }
    }
    return DataType.struct(
        IntStream.range(0, types.size())
            .mapToObj(index -> new Field("member" + index, types.get(index)))
            .toList());
  }

  /** A record whose every value is a union of null, first, and its type. */
  static Schema record(String name, @Nullable String namespace, List<Field> fields) {
    String inner = namespace == null ? name : namespace + "." + name;
    Set<String> taken = new HashSet<>();
    List<Schema.Field> members = new ArrayList<>();
    for (Field field : fields) {
      String legal =
          NAME.matcher(field.name()).matches()
              ? field.name()
              : "_" + field.name().replaceAll("\\W", "_");
      while (!taken.add(legal)) {
        legal += "_" + members.size();
      }
      Schema.Field member =
          new Schema.Field(
              legal, nullable(field.type(), legal, inner), null, JsonProperties.NULL_VALUE);
      if (!legal.equals(field.name())) {
        member.addProp(SQL_NAME, field.name());
      }
      members.add(member);
    }
    return Schema.createRecord(name, null, namespace, false, members);
  }

  private static Schema nullable(DataType type, String name, String namespace) {
    Schema none = Schema.create(Schema.Type.NULL);
    return type.kind() == Kind.NULL
        ? Schema.createUnion(none)
        : Schema.createUnion(none, toAvro(type, name, namespace));
  }

  private static Schema toAvro(DataType type, String name, String namespace) {
    return switch (type.kind()) {
      case NULL -> Schema.create(Schema.Type.NULL);
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case TINYINT, SMALLINT, INT, YEAR_MONTH_INTERVAL -> Schema.create(Schema.Type.INT);
      case BIGINT, DAY_TIME_INTERVAL -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case STRING -> Schema.create(Schema.Type.STRING);
      case BINARY -> Schema.create(Schema.Type.BYTES);
      case DECIMAL ->
          LogicalTypes.decimal(type.precision(), type.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case TIMESTAMP_NTZ ->
          LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case ARRAY -> Schema.createArray(nullable(type.elementType(), name, namespace));
      case MAP -> Schema.createMap(nullable(type.valueType(), name, namespace));
      // A record may not have the name of a primitive type.
      case STRUCT -> record(name + "_record", namespace, type.fields());
    };
  }
}

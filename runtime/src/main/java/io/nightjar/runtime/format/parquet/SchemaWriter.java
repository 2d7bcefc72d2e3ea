package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.BigEndianDecimals;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.type.Storage;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Lays a table's columns out as the standard has them, with the annotations of old readers too. */
final class SchemaWriter {
  private static final int MAX_INT_PRECISION = 9;

  private final List<SchemaElement> elements = new ArrayList<>();
  private final List<List<String>> leafPaths = new ArrayList<>();
  private final List<String> path = new ArrayList<>();

  SchemaWriter(List<Field> schema) {
    elements.add(new SchemaElement("schema").setNum_children(schema.size()));
    schema.forEach(column -> add(column, FieldRepetitionType.OPTIONAL));
  }

  List<SchemaElement> elements() {
    return elements;
  }

  List<String> pathOf(FileColumn leaf) {
    return leafPaths.get(leaf.chunk());
  }

  private void add(Field field, FieldRepetitionType repetition) {
    SchemaElement element = enter(field.name(), repetition);
    DataType type = field.type();
    switch (type.kind()) {
      case STRUCT -> {
        element.setNum_children(type.fields().size());
        type.fields().forEach(member -> add(member, FieldRepetitionType.OPTIONAL));
      }
      case ARRAY -> {
        element
            .setNum_children(1)
            .setConverted_type(ConvertedType.LIST)
            .setLogicalType(LogicalType.LIST(new ListType()));
        enter("list", FieldRepetitionType.REPEATED).setNum_children(1);
        add(type.fields().get(0), FieldRepetitionType.OPTIONAL);
        leave();
      }
      case MAP -> {
        element
            .setNum_children(1)
            .setConverted_type(ConvertedType.MAP)
            .setLogicalType(LogicalType.MAP(new MapType()));
        enter("key_value", FieldRepetitionType.REPEATED).setNum_children(2);
        add(type.fields().get(0), FieldRepetitionType.REQUIRED);
        add(type.fields().get(1), FieldRepetitionType.OPTIONAL);
        leave();
      }
      default -> {
        describe(element, type);
        leafPaths.add(List.copyOf(path));
      }
    }
    leave();
  }

  private SchemaElement enter(String name, FieldRepetitionType repetition) {
    SchemaElement element = new SchemaElement(name).setRepetition_type(repetition);
    elements.add(element);
    path.add(name);
    return element;
  }

  private void leave() {
    path.remove(path.size() - 1);
  }

  private static void describe(SchemaElement element, DataType type) {
    switch (type.kind()) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case TINYINT ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.INT_8)
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) Byte.SIZE, true)));
      case SMALLINT ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.INT_16)
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
      case INT, YEAR_MONTH_INTERVAL -> element.setType(Type.INT32);
      case BIGINT, DAY_TIME_INTERVAL -> element.setType(Type.INT64);
      case FLOAT -> element.setType(Type.FLOAT);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case STRING ->
          element
              .setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case BINARY -> element.setType(Type.BYTE_ARRAY);
      case DATE ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIMESTAMP ->
          element
              .setType(Type.INT64)
              .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
              .setLogicalType(timestamp(true));
      case TIMESTAMP_NTZ -> element.setType(Type.INT64).setLogicalType(timestamp(false));
      case DECIMAL -> {
        element
            .setPrecision(type.precision())
            .setScale(type.scale())
            .setConverted_type(ConvertedType.DECIMAL)
            .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
        if (type.storage() == Storage.WIDE) {
          element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(BigEndianDecimals.BYTES);
        } else {
          element.setType(type.precision() <= MAX_INT_PRECISION ? Type.INT32 : Type.INT64);
        }
      }
      default -> throw new IllegalArgumentException("no Parquet type for " + type);
    }
  }

  private static LogicalType timestamp(boolean instant) {
    return LogicalType.TIMESTAMP(new TimestampType(instant, TimeUnit.MICROS(new MicroSeconds())));
  }
}

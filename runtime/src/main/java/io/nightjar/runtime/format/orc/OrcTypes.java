package io.nightjar.runtime.format.orc;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;

/** Maps between ORC's types and SQL's, as Spark does. */
final class OrcTypes {
  /** Where Spark notes a type that ORC lacks. */
  private static final String SPARK_TYPE = "spark.sql.catalyst.type";

  private static final String SPARK_TIMESTAMP_NTZ = "timestamp_ntz";

  private OrcTypes() {}

  static DataType toSql(TypeDescription type) {
    List<TypeDescription> children = type.getChildren();
    return switch (type.getCategory()) {
      case BOOLEAN -> DataType.BOOLEAN;
      case BYTE -> DataType.TINYINT;
      case SHORT -> DataType.SMALLINT;
      case INT -> DataType.INT;
      case LONG ->
          SPARK_TIMESTAMP_NTZ.equals(type.getAttributeValue(SPARK_TYPE))
              ? DataType.TIMESTAMP_NTZ
              : DataType.BIGINT;
      case FLOAT -> DataType.FLOAT;
      case DOUBLE -> DataType.DOUBLE;
      case STRING, VARCHAR, CHAR -> DataType.STRING;
      case BINARY -> DataType.BINARY;
      case DATE -> DataType.DATE;
      case TIMESTAMP, TIMESTAMP_INSTANT -> DataType.TIMESTAMP;
      case DECIMAL -> DataType.decimal(type.getPrecision(), type.getScale());
      case LIST -> DataType.array(toSql(children.get(0)));
      case MAP -> DataType.map(toSql(children.get(0)), toSql(children.get(1)));
      case STRUCT ->
          DataType.struct(
              IntStream.range(0, children.size())
                  .mapToObj(
                      index ->
                          new Field(type.getFieldNames().get(index), toSql(children.get(index))))
                  .toList());
      default ->
          throw new UserException(
              "the ORC type " + type + " is not supported; declare the table without this column");
    };
  }

  static TypeDescription toOrc(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> TypeDescription.createBoolean();
      case TINYINT -> TypeDescription.createByte();
      case SMALLINT -> TypeDescription.createShort();
      case INT, YEAR_MONTH_INTERVAL -> TypeDescription.createInt();
      case BIGINT, DAY_TIME_INTERVAL -> TypeDescription.createLong();
      case FLOAT -> TypeDescription.createFloat();
      case DOUBLE -> TypeDescription.createDouble();
      case STRING -> TypeDescription.createString();
      case BINARY -> TypeDescription.createBinary();
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> TypeDescription.createTimestamp();
      case TIMESTAMP_NTZ ->
          TypeDescription.createLong().setAttribute(SPARK_TYPE, SPARK_TIMESTAMP_NTZ);
      case DECIMAL ->
          TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.precision());
      case ARRAY -> TypeDescription.createList(toOrc(type.elementType()));
      case MAP -> TypeDescription.createMap(toOrc(type.keyType()), toOrc(type.valueType()));
      case STRUCT -> {
        TypeDescription struct = TypeDescription.createStruct();
        type.fields().forEach(field -> struct.addField(field.name(), toOrc(field.type())));
        yield struct;
      }
      case NULL -> throw new IllegalArgumentException("no ORC type for " + type);
    };
  }
}

package io.nightjar.runtime.type;

import io.nightjar.runtime.error.UserException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A SQL type, as Spark has them.
 *
 * @param precision a decimal's digits, or the index in {@link #INTERVAL_UNITS} of an interval's
 *     first unit
 * @param scale a decimal's digits after the point, or the index of an interval's last unit
 * @param fields a struct's members, an array's element, or a map's key and value
 */
public record DataType(Kind kind, int precision, int scale, List<Field> fields)
    implements Serializable {
  public static final int MAX_PRECISION = 38;
  public static final int MAX_LONG_PRECISION = 18;
  public static final List<String> INTERVAL_UNITS =
      List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  public static final DataType NULL = simple(Kind.NULL);
  public static final DataType BOOLEAN = simple(Kind.BOOLEAN);
  public static final DataType TINYINT = simple(Kind.TINYINT);
  public static final DataType SMALLINT = simple(Kind.SMALLINT);
  public static final DataType INT = simple(Kind.INT);
  public static final DataType BIGINT = simple(Kind.BIGINT);
  public static final DataType FLOAT = simple(Kind.FLOAT);
  public static final DataType DOUBLE = simple(Kind.DOUBLE);
  public static final DataType STRING = simple(Kind.STRING);
  public static final DataType BINARY = simple(Kind.BINARY);
  public static final DataType DATE = simple(Kind.DATE);
  public static final DataType TIMESTAMP = simple(Kind.TIMESTAMP);
  public static final DataType TIMESTAMP_NTZ = simple(Kind.TIMESTAMP_NTZ);
  public static final DataType YEAR_MONTH_INTERVAL = interval("YEAR", "MONTH");
  public static final DataType DAY_TIME_INTERVAL = interval("DAY", "SECOND");

  /** The families of types. Integers are in order of width. */
  public enum Kind {
    NULL,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    YEAR_MONTH_INTERVAL,
    DAY_TIME_INTERVAL,
    ARRAY,
    MAP,
    STRUCT
  }

  public DataType {
    fields = List.copyOf(fields);
  }

  private static DataType simple(Kind kind) {
    return new DataType(kind, 0, 0, List.of());
  }

  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new UserException(
          "DECIMAL(%d,%d) is not a type: use a precision of 1 to %d and a scale of 0 to the precision"
              .formatted(precision, scale, MAX_PRECISION));
    }
    return new DataType(Kind.DECIMAL, precision, scale, List.of());
  }

  /** An interval between two of {@link #INTERVAL_UNITS}. */
  public static DataType interval(String firstUnit, String lastUnit) {
    int first = INTERVAL_UNITS.indexOf(firstUnit);
    int last = INTERVAL_UNITS.indexOf(lastUnit);
    int day = INTERVAL_UNITS.indexOf("DAY");
    if (first < 0 || last < first || (first < day) != (last < day)) {
      throw new UserException("INTERVAL " + firstUnit + " TO " + lastUnit + " is not a type");
    }
    return new DataType(
        first < day ? Kind.YEAR_MONTH_INTERVAL : Kind.DAY_TIME_INTERVAL, first, last, List.of());
  }

  public static DataType array(DataType element) {
    return new DataType(Kind.ARRAY, 0, 0, List.of(new Field("element", element)));
  }

  public static DataType map(DataType key, DataType value) {
    return new DataType(Kind.MAP, 0, 0, List.of(new Field("key", key), new Field("value", value)));
  }

  public static DataType struct(List<Field> fields) {
    return new DataType(Kind.STRUCT, 0, 0, fields);
  }

  /** An array's element, or a map's (key, value) struct. */
  public DataType elementType() {
    return kind == Kind.MAP ? struct(fields) : fields.get(0).type();
  }

  public DataType keyType() {
    return fields.get(0).type();
  }

  public DataType valueType() {
    return fields.get(1).type();
  }

  public Storage storage() {
    return switch (kind) {
      case FLOAT, DOUBLE -> Storage.DOUBLE;
      case DECIMAL -> precision > MAX_LONG_PRECISION ? Storage.WIDE : Storage.LONG;
      case STRING, BINARY -> Storage.BYTES;
      case ARRAY, MAP -> Storage.ARRAY;
      case STRUCT -> Storage.STRUCT;
      default -> Storage.LONG;
    };
  }

  public boolean isIntegral() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  public boolean isNumeric() {
    return isIntegral() || isFloating() || kind == Kind.DECIMAL;
  }

  public boolean isInterval() {
    return kind == Kind.YEAR_MONTH_INTERVAL || kind == Kind.DAY_TIME_INTERVAL;
  }

  public boolean isNested() {
    return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
  }

  /** Whether values can be compared and sorted: everything that holds no map. */
  public boolean isOrderable() {
    return kind != Kind.MAP && fields.stream().allMatch(field -> field.type().isOrderable());
  }

  /** The type as SQL spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case NULL -> "VOID";
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          "INTERVAL "
              + INTERVAL_UNITS.get(precision)
              + (precision == scale ? "" : " TO " + INTERVAL_UNITS.get(scale));
      case ARRAY -> "ARRAY<" + elementType() + ">";
      case MAP -> "MAP<" + keyType() + ", " + valueType() + ">";
      case STRUCT ->
          fields.stream()
              .map(field -> field.name() + ": " + field.type())
              .collect(Collectors.joining(", ", "STRUCT<", ">"));
      default -> kind.name();
    };
  }
}

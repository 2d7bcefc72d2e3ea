package io.nightjar.runtime.function;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Timestamps;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded values of many types, rich in edge cases. */
public final class Sample {
  public static final List<DataType> TYPES =
      List.of(
          DataType.BOOLEAN,
          DataType.TINYINT,
          DataType.INT,
          DataType.BIGINT,
          DataType.decimal(9, 2),
          DataType.decimal(38, 10),
          DataType.FLOAT,
          DataType.DOUBLE,
          DataType.STRING,
          DataType.BINARY,
          DataType.DATE,
          DataType.TIMESTAMP,
          DataType.TIMESTAMP_NTZ,
          DataType.YEAR_MONTH_INTERVAL,
          DataType.DAY_TIME_INTERVAL,
          DataType.array(DataType.INT),
          DataType.array(DataType.STRING),
          DataType.array(DataType.array(DataType.DOUBLE)),
          DataType.map(DataType.STRING, DataType.STRING),
          DataType.struct(List.of(new Field("a", DataType.INT), new Field("b", DataType.STRING))));

  private static final List<String> STRINGS =
      List.of(
          "",
          " ",
          "a",
          "ab",
          "a,b:c",
          "é😀",
          " 12 ",
          "-1.5",
          "1e3",
          "true",
          "%a_",
          "\\",
          "(",
          "$1",
          "yyyy-MM-dd",
          "2020-02-29",
          "2021-03-14 02:30:00",
          "month",
          "day",
          "Mon",
          "UTC",
          "Asia/Kolkata",
          "utf-8",
          "HOST",
          "http://h/p?a=1",
          "{\"a\":[1,{}]}",
          "[1",
          "$.a[*]",
          "99.9");
  private static final double[] DOUBLES = {
    0, -0.0, 0.5, -2.5, 1, 1234.5678, 1e30, Double.NaN, Double.NEGATIVE_INFINITY
  };

  private Sample() {}

  public static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A boxed value that is not NULL, though its parts may be. */
  public static Object value(DataType type, Random random) {
    return switch (type.kind()) {
      case BOOLEAN -> (long) random.nextInt(2);
      case TINYINT -> integer(Byte.MAX_VALUE, random);
      case INT -> integer(Integer.MAX_VALUE, random);
      case BIGINT -> integer(Long.MAX_VALUE, random);
      case DECIMAL -> requireNonNull(Decimals.box(decimal(type, random), type));
      case FLOAT -> (double) (float) DOUBLES[random.nextInt(DOUBLES.length)];
      case DOUBLE -> DOUBLES[random.nextInt(DOUBLES.length)];
      case STRING, BINARY -> Bytes.of(pick(STRINGS, random));
      case DATE, YEAR_MONTH_INTERVAL -> random.nextLong(-400, 400);
      case TIMESTAMP, TIMESTAMP_NTZ -> random.nextLong(-400 * Timestamps.DAY, 400 * Timestamps.DAY);
      case DAY_TIME_INTERVAL -> random.nextLong(-5, 5) * 18 * Timestamps.HOUR;
      case MAP ->
          random.nextBoolean()
              ? List.of()
              : List.of(
                  Arrays.asList(
                      value(type.keyType(), random), valueOrNull(type.valueType(), random)));
      case ARRAY ->
          Stream.generate(() -> valueOrNull(type.elementType(), random))
              .limit(random.nextInt(4))
              .toList();
      default -> type.fields().stream().map(field -> valueOrNull(field.type(), random)).toList();
    };
  }

  public static Object valueOrNull(DataType type, Random random) {
    return random.nextInt(6) == 0 ? null : value(type, random);
  }

  /** A number of any length that the type allows, often all nines. */
  public static BigDecimal decimal(DataType type, Random random) {
    BigInteger limit = BigInteger.TEN.pow(random.nextInt(type.precision() + 1));
    BigInteger magnitude =
        random.nextInt(5) == 0
            ? limit.subtract(BigInteger.ONE)
            : new BigInteger(130, random).mod(limit);
    return new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), type.scale());
  }

  /** The values as a vector whose NULL slots hold other values. */
  public static Vector withGarbage(DataType type, List<Object> values, Random random) {
    boolean[] nulls = new boolean[values.size()];
    List<Object> filled = new ArrayList<>();
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = values.get(row) == null;
      filled.add(nulls[row] ? value(type, random) : values.get(row));
    }
    return Vector.of(type, filled).withNulls(nulls);
  }

  private static long integer(long largest, Random random) {
    return switch (random.nextInt(12)) {
      case 0 -> largest;
      case 1 -> -largest - 1;
      default -> random.nextLong(-3, 12);
    };
  }
}

package io.nightjar.runtime.format;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded rows of any type, with runs, repeats and NULLs in varying amounts. */
public final class RandomRows {
  public static final List<DataType> PRIMITIVES =
      List.of(
          DataType.BOOLEAN,
          DataType.TINYINT,
          DataType.SMALLINT,
          DataType.INT,
          DataType.BIGINT,
          DataType.FLOAT,
          DataType.DOUBLE,
          DataType.STRING,
          DataType.DATE,
          DataType.TIMESTAMP,
          DataType.TIMESTAMP_NTZ,
          DataType.decimal(7, 2),
          DataType.decimal(18, 6),
          DataType.decimal(38, 10));

  private final Random random;
  private final List<String> letters;

  /** Strings are made of the given letters, between two plain ones. */
  public RandomRows(long seed, String letters) {
    this.random = new Random(seed);
    this.letters = letters.codePoints().mapToObj(Character::toString).toList();
  }

  public List<Field> schema(int columns, int depth) {
    return IntStream.range(0, columns)
        .mapToObj(index -> new Field("c" + index, type(depth)))
        .toList();
  }

  private DataType type(int depth) {
    return switch (depth == 0 ? 3 : random.nextInt(6)) {
      case 0 -> DataType.array(type(depth - 1));
      case 1 -> DataType.map(DataType.STRING, type(depth - 1));
      case 2 -> DataType.struct(schema(1 + random.nextInt(3), depth - 1));
      default -> PRIMITIVES.get(random.nextInt(PRIMITIVES.size()));
    };
  }

  public Batch batch(List<Field> schema, int rows) {
    List<Vector> columns = new ArrayList<>();
    for (Field column : schema) {
      double nulls = new double[] {0, 0, 0.01, 0.3, 0.999}[random.nextInt(5)];
      int distinct = new int[] {1, 3, 300, Integer.MAX_VALUE}[random.nextInt(4)];
      int run = random.nextBoolean() ? 1 : 1 + random.nextInt(90);
      List<Object> values = new ArrayList<>();
      for (int row = 0; row < rows; row++) {
        values.add(
            row % run != 0
                ? values.get(row - 1)
                : row >= distinct
                    ? values.get(random.nextInt(distinct))
                    : value(column.type(), nulls));
      }
      columns.add(Vector.of(column.type(), values));
    }
    return Batch.of(rows, columns);
  }

  private Object value(DataType type, double nulls) {
    if (random.nextDouble() < nulls) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> (long) random.nextInt(2);
      case TINYINT -> (long) (byte) random.nextInt();
      case SMALLINT -> (long) (short) random.nextInt();
      case INT -> (long) random.nextInt();
      case BIGINT -> random.nextLong() >> random.nextInt(64);
      case FLOAT -> (double) (float) random.nextGaussian();
      case DOUBLE -> random.nextInt(50) == 0 ? Double.NaN : random.nextGaussian() * 1e6;
      case DATE -> random.nextLong(-30_000, 60_000);
      case TIMESTAMP, TIMESTAMP_NTZ ->
          random.nextLong(-2_000_000_000_000_000L, 4_000_000_000_000_000L);
      case DECIMAL -> {
        BigInteger unscaled = new BigInteger(1 + random.nextInt(3 * type.precision()), random);
        BigInteger signed = random.nextBoolean() ? unscaled : unscaled.negate();
        yield type.storage() == Storage.WIDE ? signed : (Object) signed.longValue();
      }
      case ARRAY ->
          IntStream.range(0, random.nextInt(4))
              .mapToObj(item -> value(type.elementType(), nulls))
              .toList();
      case MAP ->
          IntStream.range(0, random.nextInt(4))
              .mapToObj(
                  item -> Arrays.asList(Bytes.of(text() + item), value(type.valueType(), nulls)))
              .toList();
      case STRUCT -> type.fields().stream().map(field -> value(field.type(), nulls)).toList();
      default -> Bytes.of(text());
    };
  }

  private String text() {
    return IntStream.range(0, random.nextInt(14))
        .mapToObj(at -> letters.get(random.nextInt(letters.size())))
        .collect(Collectors.joining("", "<", ">"));
  }
}

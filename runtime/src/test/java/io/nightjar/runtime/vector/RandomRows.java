package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded boxed values, rich in ties, NULLs and the edges of each type. */
public final class RandomRows {
  /** A type for every kind of vector, and some nested ones. */
  public static final List<DataType> ORDERABLE_TYPES =
      List.of(
          DataType.INT,
          DataType.BIGINT,
          DataType.DOUBLE,
          DataType.decimal(38, 2),
          DataType.STRING,
          DataType.BINARY,
          DataType.array(DataType.STRING),
          DataType.struct(
              List.of(
                  new Field("score", DataType.DOUBLE),
                  new Field("tags", DataType.array(DataType.INT)))));

  private static final long[] LONG_EDGES = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 255, 256};
  private static final double[] DOUBLE_EDGES = {
    0.0,
    -0.0,
    Double.NaN,
    Double.longBitsToDouble(-1L),
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    -Double.MIN_VALUE
  };
  private static final byte[] BYTE_EDGES = {0, 1, 'a', (byte) 0x80, (byte) 0xFF};

  private final Random random;

  public RandomRows(Random random) {
    this.random = random;
  }

  public List<DataType> types(int count) {
    return Stream.generate(() -> ORDERABLE_TYPES.get(random.nextInt(ORDERABLE_TYPES.size())))
        .limit(count)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Rows that may be changed. Each column has its own spread of values and share of NULLs. */
  public List<List<Object>> rows(List<DataType> types, int count) {
    List<List<Object>> rows = Stream.<List<Object>>generate(ArrayList::new).limit(count).toList();
    for (DataType type : types) {
      int bits = 1 + random.nextInt(random.nextBoolean() ? 4 : 63);
      double nullShare = new double[] {0, 0, 0, 0.1, 0.1, 0.6, 1}[random.nextInt(7)];
      rows.forEach(row -> row.add(random.nextDouble() < nullShare ? null : value(type, bits)));
    }
    return rows;
  }

  private Object value(DataType type, int bits) {
    long number = random.nextLong() >> (Long.SIZE - bits);
    boolean edge = bits % 2 == 0 && random.nextInt(8) == 0;
    return switch (type.storage()) {
      case LONG -> {
        if (type.equals(DataType.INT)) {
          yield (long) (int) number;
        }
        yield edge ? LONG_EDGES[random.nextInt(LONG_EDGES.length)] : number;
      }
      case DOUBLE -> edge ? DOUBLE_EDGES[random.nextInt(DOUBLE_EDGES.length)] : number / 4.0;
      case WIDE -> BigInteger.valueOf(number).shiftLeft(edge ? 62 : 0);
      case BYTES -> bytes(bits);
      case ARRAY ->
          Stream.generate(() -> member(type.elementType(), bits)).limit(random.nextInt(3)).toList();
      case STRUCT -> type.fields().stream().map(field -> member(field.type(), bits)).toList();
    };
  }

  private Object member(DataType type, int bits) {
    return random.nextInt(6) == 0 ? null : value(type, bits);
  }

  /** Values of one column share a prefix of zero bytes, and often are prefixes of each other. */
  private Bytes bytes(int bits) {
    int shared = bits % 17;
    byte[] data = new byte[shared + random.nextInt(Math.min(bits, 12) + 1)];
    for (int at = shared; at < data.length; at++) {
      data[at] = BYTE_EDGES[random.nextInt(BYTE_EDGES.length)];
    }
    return Bytes.of(data);
  }
}

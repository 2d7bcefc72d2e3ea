package io.nightjar.runtime.format.io;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The changes of type that lose nothing, so that old files stay readable under a wider column. */
public final class Widenings {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private Widenings() {}

  /**
   * Turns vectors of a stored primitive type into the declared one, or refuses if that is not safe.
   *
   * @param column its name in errors
   */
  public static UnaryOperator<Vector> require(
      DataFile file, String column, DataType stored, DataType declared) {
    if (stored.kind() != Kind.INT
        || (declared.kind() != Kind.TINYINT && declared.kind() != Kind.SMALLINT)) {
      return find(stored, declared)
          .orElseThrow(() -> Schemas.mismatch(file, column, stored, declared));
    }
    // Avro, and Parquet from old Hive versions, keep small integers as INT.
    int shift = Long.SIZE - (declared.kind() == Kind.TINYINT ? Byte.SIZE : Short.SIZE);
    return vector -> {
      long[] values = ((LongVector) vector).values();
      for (int row = 0; row < vector.size(); row++) {
        if (((values[row] << shift) >> shift) != values[row] && !vector.isNull(row)) {
          throw Schemas.mismatch(file, column, "INT with the value " + values[row], declared);
        }
      }
      return vector;
    };
  }

  private static Optional<UnaryOperator<Vector>> find(DataType stored, DataType declared) {
    if (sharesValues(stored, declared)) {
      return Optional.of(UnaryOperator.identity());
    }
    if (stored.kind() == Kind.NULL) {
      return Optional.of(vector -> Vector.repeat(declared, null, vector.size()));
    }
    if (stored.isIntegral() && stored.kind() != Kind.BIGINT && declared.kind() == Kind.DOUBLE) {
      return Optional.of(Widenings::toDoubles);
    }
    if (stored.kind() == Kind.DATE && declared.kind() == Kind.TIMESTAMP_NTZ) {
      return Optional.of(vector -> multiply(vector, MICROS_PER_DAY));
    }
    if (declared.kind() == Kind.DECIMAL
        && (stored.isIntegral() || stored.kind() == Kind.DECIMAL)
        && declared.scale() >= stored.scale()
        && wholeDigits(declared) >= wholeDigits(stored)) {
      return Optional.of(rescale(stored, declared));
    }
    return Optional.empty();
  }

  /** Whether the stored values are already those of the declared type. */
  public static boolean sharesValues(DataType stored, DataType declared) {
    Kind kind = stored.kind();
    return switch (declared.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT ->
          stored.isIntegral() && kind.compareTo(declared.kind()) <= 0;
      case DOUBLE -> stored.isFloating();
      case STRING, BINARY -> stored.storage() == Storage.BYTES;
      case TIMESTAMP, TIMESTAMP_NTZ -> kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ;
      case DATE, YEAR_MONTH_INTERVAL -> kind == declared.kind() || kind == Kind.INT;
      case DAY_TIME_INTERVAL -> kind == declared.kind() || kind == Kind.BIGINT;
      default -> stored.equals(declared);
    };
  }

  private static int wholeDigits(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      default -> type.precision() - type.scale();
    };
  }

  private static UnaryOperator<Vector> rescale(DataType stored, DataType declared) {
    BigInteger factor = BigInteger.TEN.pow(declared.scale() - stored.scale());
    if (declared.storage() == Storage.LONG) {
      return vector -> multiply(vector, factor.longValueExact());
    }
    return vector -> {
      VectorBuilder scaled = VectorBuilder.create(declared, vector.size());
      for (int row = 0; row < vector.size(); row++) {
        Object value = vector.get(row);
        BigInteger number =
            value instanceof Long small ? BigInteger.valueOf(small) : (BigInteger) value;
        scaled.append(number == null ? null : number.multiply(factor));
      }
      return scaled.build();
    };
  }

  private static Vector multiply(Vector vector, long factor) {
    long[] values = ((LongVector) vector).values();
    long[] products = new long[vector.size()];
    for (int row = 0; row < products.length; row++) {
      products[row] = values[row] * factor;
    }
    return new LongVector(products.length, vector.nulls(), products);
  }

  private static Vector toDoubles(Vector vector) {
    long[] values = ((LongVector) vector).values();
    double[] doubles = new double[vector.size()];
    for (int row = 0; row < doubles.length; row++) {
      doubles[row] = (double) values[row];
    }
    return new DoubleVector(doubles.length, vector.nulls(), doubles);
  }
}

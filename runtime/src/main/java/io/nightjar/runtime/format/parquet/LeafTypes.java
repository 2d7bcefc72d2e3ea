package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.BigEndianDecimals;
import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.format.io.Widenings;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** What the physical values of a leaf mean in SQL. */
final class LeafTypes {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private LeafTypes() {}

  static DataType sqlType(SchemaElement element) {
    LogicalType logical = element.isSetLogicalType() ? element.logicalType : new LogicalType();
    ConvertedType converted = element.converted_type;
    if (logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL) {
      int precision = logical.isSetDECIMAL() ? logical.getDECIMAL().precision : element.precision;
      int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().scale : element.scale;
      // A longer decimal must not keep the file's other columns from being read.
      return precision > DataType.MAX_PRECISION
          ? DataType.BINARY
          : DataType.decimal(precision, scale);
    }
    return switch (element.type) {
      case BOOLEAN -> DataType.BOOLEAN;
      case FLOAT -> DataType.FLOAT;
      case DOUBLE -> DataType.DOUBLE;
      case INT96 -> DataType.TIMESTAMP;
      case INT32 ->
          logical.isSetDATE() || converted == ConvertedType.DATE ? DataType.DATE : integer(element);
      case INT64 -> {
        if (logical.isSetTIMESTAMP()) {
          yield logical.getTIMESTAMP().isAdjustedToUTC
              ? DataType.TIMESTAMP
              : DataType.TIMESTAMP_NTZ;
        }
        yield converted == ConvertedType.TIMESTAMP_MICROS
                || converted == ConvertedType.TIMESTAMP_MILLIS
            ? DataType.TIMESTAMP
            : integer(element);
      }
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          logical.isSetSTRING()
                  || logical.isSetENUM()
                  || logical.isSetJSON()
                  || converted == ConvertedType.UTF8
                  || converted == ConvertedType.ENUM
                  || converted == ConvertedType.JSON
              ? DataType.STRING
              : DataType.BINARY;
    };
  }

  /** The narrowest type that holds every value. */
  private static DataType integer(SchemaElement element) {
    int bits = element.type == Type.INT32 ? Integer.SIZE : Long.SIZE;
    ConvertedType converted = element.converted_type;
    if (element.isSetLogicalType() && element.logicalType.isSetINTEGER()) {
      bits = element.logicalType.getINTEGER().bitWidth;
    } else if (converted == ConvertedType.INT_8 || converted == ConvertedType.UINT_8) {
      bits = Byte.SIZE;
    } else if (converted == ConvertedType.INT_16 || converted == ConvertedType.UINT_16) {
      bits = Short.SIZE;
    }
    return switch (isUnsigned(element) ? 2 * bits : bits) {
      case Byte.SIZE -> DataType.TINYINT;
      case Short.SIZE -> DataType.SMALLINT;
      case Integer.SIZE -> DataType.INT;
      case Long.SIZE -> DataType.BIGINT;
      default -> DataType.decimal(20, 0);
    };
  }

  static boolean isUnsigned(SchemaElement element) {
    if (element.isSetLogicalType() && element.logicalType.isSetINTEGER()) {
      return !element.logicalType.getINTEGER().isSigned;
    }
    return element.isSetConverted_type() && element.converted_type.name().startsWith("UINT");
  }

  /**
   * Turns a leaf's physical values, none of them NULL, into those of the declared type.
   *
   * @param path the column as errors name it
   */
  static UnaryOperator<Vector> conversion(
      DataFile file, String path, FileColumn leaf, DataType declared) {
    UnaryOperator<Vector> decode = toSqlType(leaf);
    UnaryOperator<Vector> widen = Widenings.require(file, path, leaf.type(), declared);
    if (leaf.julian()) {
      long unitsPerDay = leaf.type().kind() == Kind.DATE ? 1 : MICROS_PER_DAY;
      return vector ->
          widen.apply(map(decode.apply(vector), value -> JulianDates.rebase(value, unitsPerDay)));
    }
    return vector -> widen.apply(decode.apply(vector));
  }

  private static UnaryOperator<Vector> toSqlType(FileColumn leaf) {
    SchemaElement element = leaf.element();
    if (element.type == Type.INT96) {
      return LeafTypes::fromJulian;
    }
    if (leaf.type().kind() == Kind.DECIMAL) {
      boolean wide = leaf.type().storage() == Storage.WIDE;
      return vector -> {
        if (vector instanceof BytesVector bytes) {
          return fromBigEndian(bytes, wide);
        }
        return wide ? toWide((LongVector) vector, isUnsigned(element)) : vector;
      };
    }
    if (isUnsigned(element)) {
      return vector -> map(vector, value -> value & 0xFFFF_FFFFL);
    }
    TimeUnit unit =
        element.isSetLogicalType() && element.logicalType.isSetTIMESTAMP()
            ? element.logicalType.getTIMESTAMP().unit
            : new TimeUnit();
    if (unit.isSetMILLIS() || element.converted_type == ConvertedType.TIMESTAMP_MILLIS) {
      return vector -> map(vector, millis -> Math.multiplyExact(millis, 1000));
    }
    return unit.isSetNANOS()
        ? vector -> map(vector, nanos -> Math.floorDiv(nanos, 1000))
        : UnaryOperator.identity();
  }

  private static Vector map(Vector vector, LongUnaryOperator function) {
    long[] values = ((LongVector) vector).values();
    long[] mapped = new long[vector.size()];
    for (int row = 0; row < mapped.length; row++) {
      mapped[row] = function.applyAsLong(values[row]);
    }
    return new LongVector(mapped.length, null, mapped);
  }

  private static Vector toWide(LongVector vector, boolean unsigned) {
    long[] high =
        unsigned
            ? new long[vector.size()]
            : ((LongVector) map(vector, value -> value >> 63)).values();
    return new WideVector(vector.size(), null, high, vector.values());
  }

  private static Vector fromJulian(Vector vector) {
    BytesVector bytes = (BytesVector) vector;
    long[] micros = new long[vector.size()];
    for (int row = 0; row < micros.length; row++) {
      int start = bytes.starts()[row];
      long day = LittleEndian.getInt(bytes.data(), start + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
      micros[row] = day * MICROS_PER_DAY + LittleEndian.getLong(bytes.data(), start) / 1000;
    }
    return new LongVector(micros.length, null, micros);
  }

  private static Vector fromBigEndian(BytesVector bytes, boolean wide) {
    long[] low = new long[bytes.size()];
    for (int row = 0; row < low.length; row++) {
      low[row] = BigEndianDecimals.low(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
    }
    if (!wide) {
      return new LongVector(low.length, null, low);
    }
    long[] high = new long[low.length];
    for (int row = 0; row < low.length; row++) {
      high[row] = BigEndianDecimals.high(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
    }
    return new WideVector(low.length, null, high, low);
  }
}

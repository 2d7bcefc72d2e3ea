package io.nightjar.runtime.value;

import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spark's order of values: NULL first, -0.0 equal to 0.0, and NaN equal to itself and last. */
public final class ValueOrder {
  private ValueOrder() {}

  public static int compare(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /** Compares rows of two vectors of one type. Either may be NULL. */
  public static int compare(Vector left, int leftRow, Vector right, int rightRow) {
    boolean leftNull = left.isNull(leftRow);
    boolean rightNull = right.isNull(rightRow);
    if (leftNull || rightNull) {
      return Boolean.compare(rightNull, leftNull);
    }
    if (left instanceof LongVector longs) {
      return Long.compare(longs.values()[leftRow], ((LongVector) right).values()[rightRow]);
    }
    if (left instanceof BytesVector strings) {
      return strings.bytes(leftRow).compareTo(((BytesVector) right).bytes(rightRow));
    }
    if (left instanceof DoubleVector doubles) {
      return compare(doubles.values()[leftRow], ((DoubleVector) right).values()[rightRow]);
    }
    if (left instanceof WideVector wide) {
      WideVector other = (WideVector) right;
      return Int128.compare(
          wide.high()[leftRow], wide.low()[leftRow], other.high()[rightRow], other.low()[rightRow]);
    }
    return left instanceof ArrayVector arrays
        ? compareArrays(arrays, leftRow, (ArrayVector) right, rightRow)
        : compareStructs((StructVector) left, leftRow, (StructVector) right, rightRow);
  }

  public static boolean equal(Vector left, int leftRow, Vector right, int rightRow) {
    return compare(left, leftRow, right, rightRow) == 0;
  }

  /** Compares two boxed values of one type. */
  public static int compareBoxed(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(right == null, left == null);
    }
    if (left instanceof Long number) {
      return number.compareTo((Long) right);
    }
    if (left instanceof Bytes bytes) {
      return bytes.compareTo((Bytes) right);
    }
    if (left instanceof Double number) {
      return compare(number, (Double) right);
    }
    if (left instanceof BigInteger number) {
      return number.compareTo((BigInteger) right);
    }
    List<?> leftItems = (List<?>) left;
    List<?> rightItems = (List<?>) right;
    for (int i = 0; i < Math.min(leftItems.size(), rightItems.size()); i++) {
      int order = compareBoxed(leftItems.get(i), rightItems.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(leftItems.size(), rightItems.size());
  }

  private static int compareArrays(ArrayVector left, int leftRow, ArrayVector right, int rightRow) {
    int leftLength = left.lengths()[leftRow];
    int rightLength = right.lengths()[rightRow];
    for (int i = 0; i < Math.min(leftLength, rightLength); i++) {
      int order =
          compare(
              left.elements(),
              left.starts()[leftRow] + i,
              right.elements(),
              right.starts()[rightRow] + i);
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(leftLength, rightLength);
  }

  private static int compareStructs(
      StructVector left, int leftRow, StructVector right, int rightRow) {
    for (int field = 0; field < left.fields().size(); field++) {
      int order = compare(left.fields().get(field), leftRow, right.fields().get(field), rightRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}

package io.nightjar.runtime.expr;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;

/**
 * The comparison operators. Each is a set of outcomes that pass: a bit for less, equal and greater.
 * The loops write every row and advance by the verdict, so that no branch depends on the data.
 */
final class ComparisonTests {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;

  private ComparisonTests() {}

  static boolean isComparison(String function) {
    return outcomes(function) != 0;
  }

  static int outcomes(String function) {
    return switch (function) {
      case Forms.EQUAL -> EQUAL;
      case Forms.NOT_EQUAL -> LESS | GREATER;
      case Forms.LESS -> LESS;
      case Forms.LESS_OR_EQUAL -> LESS | EQUAL;
      case Forms.GREATER -> GREATER;
      case Forms.GREATER_OR_EQUAL -> GREATER | EQUAL;
      default -> 0;
    };
  }

  /** The outcomes with the operands swapped. */
  static int mirror(int outcomes) {
    return (outcomes & EQUAL) | (outcomes & LESS) << 2 | (outcomes & GREATER) >> 2;
  }

  static Conditions.Test withConstant(int outcomes, Literal constant) {
    Vector single = Vector.repeat(constant.type(), constant.value(), 1);
    return (operands, rows, count) ->
        compare(outcomes, operands[0], single, 0, rows, Rows.dropNulls(operands[0], rows, count));
  }

  static Conditions.Test between(int outcomes) {
    return (operands, rows, count) -> {
      int known = Rows.dropNulls(operands[1], rows, Rows.dropNulls(operands[0], rows, count));
      return compare(outcomes, operands[0], operands[1], -1, rows, known);
    };
  }

  static int nullSafeEqual(Vector[] operands, int[] rows, int count) {
    return compareAny(EQUAL, operands[0], operands[1], -1, rows, count);
  }

  /** The right operand is read at {@code row & mask}: a mask of 0 for a constant, else all ones. */
  private static int compare(
      int outcomes, Vector left, Vector right, int mask, int[] rows, int count) {
    if (left instanceof LongVector longs) {
      long[] others = ((LongVector) right).values();
      return mask == 0
          ? compareLongs(outcomes, longs.values(), others[0], rows, count)
          : compareLongs(outcomes, longs.values(), others, rows, count);
    }
    if (left instanceof DoubleVector doubles) {
      return compareDoubles(
          outcomes, doubles.values(), ((DoubleVector) right).values(), mask, rows, count);
    }
    if (left instanceof BytesVector strings && mirror(outcomes) == outcomes) {
      return matchStrings(outcomes == EQUAL, strings, (BytesVector) right, mask, rows, count);
    }
    return compareAny(outcomes, left, right, mask, rows, count);
  }

  /** A comparison with a constant is a range, which wraps around for {@code <>}. */
  private static int compareLongs(
      int outcomes, long[] values, long constant, int[] rows, int count) {
    if ((outcomes == LESS && constant == Long.MIN_VALUE)
        || (outcomes == GREATER && constant == Long.MAX_VALUE)) {
      return 0;
    }
    long first = (outcomes & EQUAL) != 0 ? constant : constant + 1;
    long last = (outcomes & EQUAL) != 0 ? constant : constant - 1;
    if (mirror(outcomes) != outcomes) {
      first = (outcomes & LESS) != 0 ? Long.MIN_VALUE : first;
      last = (outcomes & GREATER) != 0 ? Long.MAX_VALUE : last;
    }
    long span = last - first;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long offset = values[row] - first;
      rows[kept] = row;
      // One less the borrow of the unsigned subtraction span - offset.
      kept += 1 - (int) (((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63);
    }
    return kept;
  }

  private static int compareLongs(int outcomes, long[] left, long[] right, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long difference = left[row] - right[row];
      long less = (difference ^ ((left[row] ^ right[row]) & (difference ^ left[row]))) >>> 63;
      long unequal = (difference | -difference) >>> 63;
      rows[kept] = row;
      kept += outcomes >> (int) (1 + unequal - 2 * less) & 1;
    }
    return kept;
  }

  private static int compareDoubles(
      int outcomes, double[] left, double[] right, int mask, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += passes(outcomes, ValueOrder.compare(left[row], right[row & mask]));
    }
    return kept;
  }

  private static int matchStrings(
      boolean wanted, BytesVector left, BytesVector right, int mask, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += left.bytes(row).equals(right.bytes(row & mask)) == wanted ? 1 : 0;
    }
    return kept;
  }

  private static int compareAny(
      int outcomes, Vector left, Vector right, int mask, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += passes(outcomes, ValueOrder.compare(left, row, right, row & mask));
    }
    return kept;
  }

  private static int passes(int outcomes, int order) {
    return outcomes >> (Integer.signum(order) + 1) & 1;
  }
}

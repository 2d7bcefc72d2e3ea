package io.nightjar.runtime.expr;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Looks values up in a list of literals, none of them NULL. */
final class InLists {
  private static final int MAX_TABLE_SPAN = 1 << 14;

  private InLists() {}

  static Conditions.Test test(DataType type, List<Expr> literals) {
    List<Object> values = new ArrayList<>();
    for (Expr literal : literals) {
      values.add(requireNonNull(((Literal) literal).value()));
    }
    values.sort(ValueOrder::compareBoxed);
    Vector sorted = Vector.of(type, values);
    Conditions.Test lookup =
        sorted instanceof LongVector longs && !values.isEmpty()
            ? longs(Arrays.copyOf(longs.values(), values.size()))
            : type.storage() == Storage.BYTES ? strings(new HashSet<>(values)) : search(sorted);
    return (operands, rows, count) ->
        lookup.narrow(operands, rows, Rows.dropNulls(operands[0], rows, count));
  }

  private static Conditions.Test longs(long[] sorted) {
    long least = sorted[0];
    long span = sorted[sorted.length - 1] - least;
    if (span < 0 || span >= MAX_TABLE_SPAN) {
      return (operands, rows, count) ->
          searchLongs(sorted, ((LongVector) operands[0]).values(), rows, count);
    }
    // The last entry stands for everything out of range.
    byte[] table = new byte[(int) span + 2];
    for (long value : sorted) {
      table[(int) (value - least)] = 1;
    }
    return (operands, rows, count) -> {
      long[] values = ((LongVector) operands[0]).values();
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        long offset = values[row] - least;
        long outside = (offset | (span - offset)) >> 63;
        rows[kept] = row;
        kept += table[(int) ((offset & ~outside) | ((span + 1) & outside))];
      }
      return kept;
    };
  }

  private static int searchLongs(long[] sorted, long[] values, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += ~Arrays.binarySearch(sorted, values[row]) >>> 31;
    }
    return kept;
  }

  private static Conditions.Test strings(Set<Object> set) {
    return (operands, rows, count) -> {
      BytesVector strings = (BytesVector) operands[0];
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        rows[kept] = row;
        kept += set.contains(strings.bytes(row)) ? 1 : 0;
      }
      return kept;
    };
  }

  private static Conditions.Test search(Vector sorted) {
    return (operands, rows, count) -> {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        rows[kept] = row;
        kept += contains(sorted, operands[0], row) ? 1 : 0;
      }
      return kept;
    };
  }

  private static boolean contains(Vector sorted, Vector values, int row) {
    int from = 0;
    int to = sorted.size();
    while (from < to) {
      int middle = (from + to) >>> 1;
      int order = ValueOrder.compare(values, row, sorted, middle);
      if (order == 0) {
        return true;
      }
      from = order > 0 ? middle + 1 : from;
      to = order < 0 ? middle : to;
    }
    return false;
  }
}

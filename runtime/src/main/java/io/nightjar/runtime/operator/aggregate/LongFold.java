package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.List;
import java.util.Locale;

/** Folds longs with one operation: min, max, and the bitwise and boolean aggregates. */
final class LongFold implements Accumulator {
  private enum Operation {
    MIN(Long.MAX_VALUE),
    MAX(Long.MIN_VALUE),
    AND(-1),
    OR(0),
    XOR(0);

    private final long identity;

    Operation(long identity) {
      this.identity = identity;
    }
  }

  private final Operation operation;
  // Stored as the difference in bits from the operation's identity, so that zero is the start.
  private long[] folded = {};
  private boolean[] seen = {};

  LongFold(AggregateFunction function) {
    String name = function.name();
    operation = Operation.valueOf(name.substring(name.indexOf('_') + 1).toUpperCase(Locale.ROOT));
  }

  static BoundAggregate bind(AggregateBinding call) {
    DataType type = call.expectCount(1, 1).type(0);
    Expr argument = call.arguments().get(0);
    if (call.name().startsWith("bool_")) {
      argument = call.castBoolean(0);
    } else if (type.kind() == DataType.Kind.NULL) {
      argument = call.cast(0, DataType.INT);
    } else if (!type.isIntegral()) {
      throw call.wrongType(0, "an integer");
    }
    return call.read(argument).returning(argument.type(), argument.type());
  }

  @Override
  public void ensureGroups(int groupCount) {
    folded = GroupArrays.grow(folded, groupCount);
    seen = GroupArrays.grow(seen, groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    long[] values = GroupArrays.longs(arguments, 0);
    int size = arguments.size();
    long identity = operation.identity;
    for (int row = 0; row < size; row++) {
      seen[groups[row]] = true;
    }
    if (operation == Operation.XOR) {
      for (int row = 0; row < size; row++) {
        folded[groups[row]] ^= values[row];
      }
    } else if (operation == Operation.AND || operation == Operation.OR) {
      for (int row = 0; row < size; row++) {
        folded[groups[row]] |= values[row] ^ identity;
      }
    } else {
      // In the stored form, the better of two values is the larger as an unsigned number.
      for (int row = 0; row < size; row++) {
        long value = values[row] ^ identity;
        if (value + Long.MIN_VALUE > folded[groups[row]] + Long.MIN_VALUE) {
          folded[groups[row]] = value;
        }
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    update(groups, states);
  }

  @Override
  public List<Vector> states(int from, int count) {
    return List.of(results(from, count));
  }

  @Override
  public Vector results(int from, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = seen[from + i] ? folded[from + i] ^ operation.identity : 0;
    }
    return new LongVector(count, GroupArrays.unmarked(seen, from, count), values);
  }

  @Override
  public long sizeInBytes() {
    return (Long.BYTES + 1L) * folded.length;
  }
}

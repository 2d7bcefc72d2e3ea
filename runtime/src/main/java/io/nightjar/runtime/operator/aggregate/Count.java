package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** count and count_if. */
final class Count implements Accumulator {
  private final boolean onlyTrue;
  private long[] counts = {};

  Count(AggregateFunction function) {
    onlyTrue = function.name().equals("count_if");
  }

  static BoundAggregate bind(AggregateBinding call) {
    if (call.name().equals("count_if")) {
      call.expectCount(1, 1).read(call.castBoolean(0));
    } else {
      if (call.name().equals("regr_count")) {
        call.expectCount(2, 2);
      }
      for (Expr argument : call.arguments()) {
        if (!(argument instanceof Expr.Literal literal) || literal.value() == null) {
          call.read(argument);
        }
      }
    }
    return call.returning(DataType.BIGINT, DataType.BIGINT);
  }

  @Override
  public void ensureGroups(int groupCount) {
    counts = GroupArrays.grow(counts, groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    if (onlyTrue) {
      merge(groups, arguments);
      return;
    }
    for (int row = 0; row < arguments.size(); row++) {
      counts[groups[row]]++;
    }
  }

  @Override
  public void update(int group, Batch arguments) {
    if (onlyTrue) {
      Accumulator.super.update(group, arguments);
    } else {
      counts[group] += arguments.size();
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    long[] values = GroupArrays.longs(states, 0);
    for (int row = 0; row < states.size(); row++) {
      counts[groups[row]] += values[row];
    }
  }

  @Override
  public List<Vector> states(int from, int count) {
    return List.of(results(from, count));
  }

  @Override
  public Vector results(int from, int count) {
    return new LongVector(count, null, Arrays.copyOfRange(counts, from, from + count));
  }

  @Override
  public long sizeInBytes() {
    return (long) Long.BYTES * counts.length;
  }
}

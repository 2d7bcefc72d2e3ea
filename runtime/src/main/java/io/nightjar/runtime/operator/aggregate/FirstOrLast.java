package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.List;

/** first, last and any_value. If NULLs count, a second state column says that a row was seen. */
final class FirstOrLast implements Accumulator {
  private final boolean last;
  private final boolean ignoresNulls;
  private final ValueSlots values;
  private boolean[] seen = {};

  FirstOrLast(AggregateFunction function) {
    last = function.name().equals("last");
    ignoresNulls = ignoresNulls(function);
    values = ValueSlots.of(function.resultType());
  }

  static BoundAggregate bind(AggregateBinding call) {
    DataType type = call.expectCount(1, 2).type(0);
    boolean ignoresNulls = call.read(call.arguments().get(0)).flagOption(1);
    return ignoresNulls ? call.returning(type, type) : call.returning(type, type, DataType.BOOLEAN);
  }

  static boolean ignoresNulls(AggregateFunction function) {
    return function.options().get(0).equals(Expr.Literal.TRUE);
  }

  @Override
  public void ensureGroups(int groupCount) {
    values.ensureGroups(groupCount);
    seen = GroupArrays.grow(seen, groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    Vector vector = arguments.column(0);
    for (int row = 0; row < arguments.size(); row++) {
      int group = groups[row];
      if (last || !seen[group]) {
        seen[group] = true;
        values.set(group, vector, row);
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    update(groups, states);
  }

  @Override
  public List<Vector> states(int from, int count) {
    Vector chosen = results(from, count);
    return ignoresNulls
        ? List.of(chosen)
        : List.of(
            chosen,
            new LongVector(count, GroupArrays.unmarked(seen, from, count), new long[count]));
  }

  @Override
  public Vector results(int from, int count) {
    return values.read(from, count);
  }

  @Override
  public long sizeInBytes() {
    return values.sizeInBytes() + seen.length;
  }
}

package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * min and max of any orderable type, and min_by and max_by. The last argument is the one compared.
 */
final class Extreme implements Accumulator {
  private final int direction;
  private final ValueSlots best;
  private final @Nullable ValueSlots companions;

  private Extreme(AggregateFunction function) {
    List<DataType> types = function.argumentTypes();
    direction = function.name().startsWith("max") ? 1 : -1;
    best = ValueSlots.of(types.get(types.size() - 1));
    companions = types.size() == 2 ? ValueSlots.of(types.get(0)) : null;
  }

  static BoundAggregate bind(AggregateBinding call) {
    int count = call.name().endsWith("_by") ? 2 : 1;
    call.expectCount(count, count).expectOrderable(count - 1).arguments().forEach(call::read);
    return count == 1
        ? call.returning(call.type(0), call.type(0))
        : call.returning(call.type(0), call.type(0), call.type(1));
  }

  static Accumulator accumulator(AggregateFunction function) {
    boolean alone = function.argumentTypes().size() == 1;
    return alone && function.resultType().storage() == Storage.LONG
        ? new LongFold(function)
        : new Extreme(function);
  }

  @Override
  public void ensureGroups(int groupCount) {
    best.ensureGroups(groupCount);
    if (companions != null) {
      companions.ensureGroups(groupCount);
    }
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    Vector compared = arguments.column(arguments.width() - 1);
    // Of equal values, min and max keep the first, and min_by and max_by the last.
    int threshold = companions == null ? 1 : 0;
    for (int row = 0; row < arguments.size(); row++) {
      int group = groups[row];
      if (best.isNull(group) || direction * best.compare(compared, row, group) >= threshold) {
        best.set(group, compared, row);
        if (companions != null) {
          companions.set(group, arguments.column(0), row);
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
    return companions == null
        ? List.of(best.read(from, count))
        : List.of(companions.read(from, count), best.read(from, count));
  }

  @Override
  public Vector results(int from, int count) {
    return (companions == null ? best : companions).read(from, count);
  }

  @Override
  public long sizeInBytes() {
    return best.sizeInBytes() + (companions == null ? 0 : companions.sizeInBytes());
  }
}

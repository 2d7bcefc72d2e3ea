package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.List;

/** The most frequent value; of several, the smallest. */
final class Mode extends DistinctValues {
  private final DataType type;

  Mode(AggregateFunction function) {
    super(function);
    type = function.resultType();
  }

  static BoundAggregate bind(AggregateBinding call) {
    DataType type = call.expectCount(1, 2).expectOrderable(0).type(0);
    // The option asks for the smallest of equally frequent values, which is always the one given.
    call.read(call.arguments().get(0)).flagOption(1);
    return counted(call, type, type);
  }

  @Override
  public Vector results(int from, int count) {
    List<Vector> states = states(from, count);
    ArrayVector groups = (ArrayVector) states.get(0);
    Vector values = groups.elements();
    long[] frequencies = ((LongVector) ((ArrayVector) states.get(1)).elements()).values();
    VectorBuilder modes = VectorBuilder.create(type, count);
    for (int group = 0; group < count; group++) {
      int best = groups.starts()[group];
      int end = best + groups.lengths()[group];
      if (best == end) {
        modes.appendNull();
        continue;
      }
      for (int at = best + 1; at < end; at++) {
        if (frequencies[at] > frequencies[best]
            || (frequencies[at] == frequencies[best]
                && ValueOrder.compare(values, at, values, best) < 0)) {
          best = at;
        }
      }
      modes.appendRange(values, best, 1);
    }
    return modes.build();
  }
}

package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of doubles whose state is a fixed number of doubles, of which the first is a count.
 */
abstract class DoubleStates implements Accumulator {
  private final int width;
  private double[] state = {};

  DoubleStates(AggregateFunction function) {
    width = function.stateTypes().size();
  }

  static BoundAggregate bind(AggregateBinding call, int argumentCount, int width) {
    call.expectCount(argumentCount, argumentCount);
    for (int index = 0; index < argumentCount; index++) {
      call.read(call.castDouble(index));
    }
    return call.returning(
        DataType.DOUBLE, Collections.nCopies(width, DataType.DOUBLE).toArray(new DataType[0]));
  }

  /** Adds a row to the group whose state starts at {@code at}. With one argument, it is both. */
  abstract void add(double[] state, int at, double first, double second);

  /** Adds the state of at least one row. */
  abstract void combine(double[] state, int at, double[] other);

  /** The value for a group of at least one row. */
  abstract @Nullable Double result(double[] state, int at);

  @Override
  public final void ensureGroups(int groupCount) {
    state = GroupArrays.grow(state, Math.multiplyExact(width, groupCount));
  }

  @Override
  public final void update(int[] groups, Batch arguments) {
    double[] first = GroupArrays.doubles(arguments, 0);
    double[] second = GroupArrays.doubles(arguments, arguments.width() - 1);
    for (int row = 0; row < arguments.size(); row++) {
      add(state, width * groups[row], first[row], second[row]);
    }
  }

  @Override
  public final void merge(int[] groups, Batch states) {
    double[] other = new double[width];
    for (int row = 0; row < states.size(); row++) {
      for (int index = 0; index < width; index++) {
        other[index] = GroupArrays.doubles(states, index)[row];
      }
      if (other[0] > 0) {
        combine(state, width * groups[row], other);
      }
    }
  }

  @Override
  public final List<Vector> states(int from, int count) {
    List<Vector> columns = new ArrayList<>();
    for (int index = 0; index < width; index++) {
      double[] values = new double[count];
      for (int i = 0; i < count; i++) {
        values[i] = state[width * (from + i) + index];
      }
      columns.add(new DoubleVector(count, null, values));
    }
    return columns;
  }

  @Override
  public final Vector results(int from, int count) {
    VectorBuilder results = new DoubleVector.Builder(count);
    for (int at = width * from; at < width * (from + count); at += width) {
      results.append(state[at] == 0 ? null : result(state, at));
    }
    return results.build();
  }

  @Override
  public final long sizeInBytes() {
    return (long) Double.BYTES * state.length;
  }
}

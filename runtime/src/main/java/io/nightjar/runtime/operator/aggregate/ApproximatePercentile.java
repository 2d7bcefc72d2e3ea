package io.nightjar.runtime.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** percentile_approx: a {@link QuantileSummary} for each group, whose samples are the state. */
final class ApproximatePercentile implements Accumulator {
  private static final long DEFAULT_ACCURACY = 10_000;
  private static final int MAX_PENDING = 50_000;
  private static final int COMPRESSED_FROM_SAMPLES = 10_000;

  /** A state of so few values is added value by value, since a merge copies the whole summary. */
  private static final int SMALL_STATE = 64;

  private static final int GROUP_BYTES = 96;

  private final Fractions fractions;
  private final double error;
  private final DataType type;
  private final List<Group> groups = new ArrayList<>();
  private long bytes;

  private final class Group {
    private QuantileSummary summary = QuantileSummary.EMPTY;
    private double[] pending = {};
    private int pendingCount;

    void add(double value) {
      if (pendingCount == pending.length) {
        bytes -= (long) Double.BYTES * pending.length;
        pending = GroupArrays.grow(pending, pendingCount + 2);
        bytes += (long) Double.BYTES * pending.length;
      }
      pending[pendingCount++] = value;
      if (pendingCount == MAX_PENDING) {
        QuantileSummary all = withPending();
        boolean large = all.samples().length >= QuantileSummary.WIDTH * COMPRESSED_FROM_SAMPLES;
        replace(large ? all.compressed(error) : all);
      }
    }

    QuantileSummary current() {
      return pendingCount == 0 ? summary : withPending().compressed(error);
    }

    void replace(QuantileSummary all) {
      bytes += (long) Long.BYTES * (all.samples().length - summary.samples().length);
      summary = all;
      pendingCount = 0;
    }

    private QuantileSummary withPending() {
      double[] sorted = Arrays.copyOf(pending, pendingCount);
      Arrays.sort(sorted);
      return summary.plus(sorted, error);
    }
  }

  ApproximatePercentile(AggregateFunction function) {
    fractions = new Fractions(function);
    error = 1.0 / (Long) requireNonNull(function.options().get(1).value());
    DataType result = function.resultType();
    type = result.isNested() ? result.elementType() : result;
  }

  static BoundAggregate bind(AggregateBinding call) {
    DataType given = call.expectCount(2, 3).type(0);
    boolean temporal =
        given.isInterval()
            || List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMP_NTZ).contains(given);
    call.read(temporal ? call.arguments().get(0) : call.castDouble(0));
    DataType resultType =
        Fractions.bind(call, 1, temporal || given.isNumeric() ? given : DataType.DOUBLE);
    Object accuracy =
        call.arguments().size() == 3
            ? call.constant(2, DataType.BIGINT).value()
            : (Object) DEFAULT_ACCURACY;
    if (!(accuracy instanceof Long number) || number < 1 || number > Integer.MAX_VALUE) {
      throw call.wrongValue(2, "a positive INT");
    }
    call.option(Expr.Literal.ofBigint(number));
    return call.returning(resultType, DataType.array(DataType.BIGINT));
  }

  @Override
  public void ensureGroups(int groupCount) {
    while (groups.size() < groupCount) {
      groups.add(new Group());
      bytes += GROUP_BYTES;
    }
  }

  @Override
  public void update(int[] groupIds, Batch arguments) {
    double[] values = Fractions.asDoubles(arguments.column(0));
    for (int row = 0; row < arguments.size(); row++) {
      groups.get(groupIds[row]).add(values[row]);
    }
  }

  @Override
  public void merge(int[] groupIds, Batch states) {
    ArrayVector arrays = (ArrayVector) states.column(0);
    long[] samples = ((LongVector) arrays.elements()).values();
    for (int row = 0; row < states.size(); row++) {
      int start = arrays.starts()[row];
      QuantileSummary other =
          new QuantileSummary(Arrays.copyOfRange(samples, start, start + arrays.lengths()[row]));
      Group group = groups.get(groupIds[row]);
      if (other.count() <= SMALL_STATE && other.isComplete()) {
        for (int sample = 0; sample < other.count(); sample++) {
          group.add(other.value(sample));
        }
      } else {
        group.replace(group.current().merge(other, error));
      }
    }
  }

  @Override
  public List<Vector> states(int from, int count) {
    ArrayVector.Builder states = new ArrayVector.Builder(DataType.BIGINT, count);
    for (Group group : groups.subList(from, from + count)) {
      long[] samples = group.current().samples();
      states
          .elements()
          .appendRange(new LongVector(samples.length, null, samples), 0, samples.length);
      states.endArray();
    }
    return List.of(states.build());
  }

  @Override
  public Vector results(int from, int count) {
    VectorBuilder results = fractions.newResults(count);
    for (Group group : groups.subList(from, from + count)) {
      QuantileSummary summary = group.current();
      results.append(
          summary.count() == 0
              ? null
              : fractions.result(fraction -> box(summary.percentile(fraction, error))));
    }
    return results.build();
  }

  @Override
  public long sizeInBytes() {
    return bytes;
  }

  private @Nullable Object box(double value) {
    if (type.kind() == DataType.Kind.DECIMAL) {
      return Decimals.box(BigDecimal.valueOf(value), type);
    }
    return type.isFloating() ? (Object) value : (Object) (long) value;
  }
}

package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** Exact percentiles: percentile, median, percentile_cont and percentile_disc. */
final class Percentile extends DistinctValues {
  private final Fractions fractions;
  private final boolean discrete;
  private final boolean descending;
  private final boolean ofIntervals;

  Percentile(AggregateFunction function) {
    super(function);
    fractions = new Fractions(function);
    discrete = function.name().equals("percentile_disc");
    descending = function.options().contains(Expr.Literal.TRUE);
    ofIntervals = function.argumentTypes().get(0).isInterval();
  }

  static BoundAggregate bind(AggregateBinding call) {
    boolean median = call.name().equals("median");
    DataType given = call.expectCount(median ? 1 : 2, median ? 1 : 3).type(0);
    Expr value = given.isInterval() ? call.arguments().get(0) : call.castDouble(0);
    DataType type = given.isInterval() ? Sums.averageType(given) : DataType.DOUBLE;
    call.read(value);
    if (median) {
      call.option(new Expr.Literal(0.5, DataType.DOUBLE));
      return counted(call, value.type(), type);
    }
    DataType resultType = Fractions.bind(call, 1, type);
    if (!call.name().equals("percentile")) {
      call.flagOption(2);
    } else if (call.arguments().size() == 3) {
      if (!call.type(2).isIntegral()) {
        throw call.wrongType(2, "an integer");
      }
      call.read(call.cast(2, DataType.BIGINT));
    }
    return counted(call, value.type(), resultType);
  }

  @Override
  public Vector results(int from, int count) {
    List<Vector> states = states(from, count);
    ArrayVector groups = (ArrayVector) states.get(0);
    double[] values = Fractions.asDoubles(groups.elements());
    long[] frequencies = ((LongVector) ((ArrayVector) states.get(1)).elements()).values();
    VectorBuilder results = fractions.newResults(count);
    for (int group = 0; group < count; group++) {
      int start = groups.starts()[group];
      int end = start + groups.lengths()[group];
      long total = Arrays.stream(frequencies, start, end).sum();
      RankSelector ranks = new RankSelector(values, frequencies, start, end);
      results.append(
          total == 0
              ? null
              : fractions.result(fraction -> box(percentile(ranks, total, fraction))));
    }
    return results.build();
  }

  private double percentile(RankSelector ranks, long total, double fraction) {
    if (discrete) {
      return valueAt(ranks, total, Math.max(0, (long) Math.ceil(fraction * (double) total) - 1));
    }
    double position = fraction * (double) (total - 1);
    double below = Math.floor(position);
    double above = Math.ceil(position);
    double lower = valueAt(ranks, total, (long) below);
    double upper = below == above ? lower : valueAt(ranks, total, (long) above);
    return lower == upper ? lower : (above - position) * lower + (position - below) * upper;
  }

  private double valueAt(RankSelector ranks, long total, long rank) {
    return ranks.valueAt(descending ? total - 1 - rank : rank);
  }

  private Object box(double value) {
    return ofIntervals ? (Object) (long) value : (Object) value;
  }
}

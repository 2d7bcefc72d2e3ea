package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The constant argument of a percentile function: one fraction, or an array of them. */
final class Fractions {
  private final double[] values;
  private final boolean isArray;
  private final DataType resultType;

  /** Reads the function's first option. */
  Fractions(AggregateFunction function) {
    Expr.Literal option = function.options().get(0);
    isArray = option.value() instanceof List;
    values = listOf(option).stream().mapToDouble(value -> (Double) value).toArray();
    resultType = function.resultType();
  }

  /** Takes an argument as the first option, and returns the result's type for a percentile's. */
  static DataType bind(AggregateBinding call, int index, DataType percentileType) {
    boolean isArray = call.type(index).kind() == DataType.Kind.ARRAY;
    Expr.Literal option =
        call.constant(index, isArray ? DataType.array(DataType.DOUBLE) : DataType.DOUBLE);
    if (!listOf(option).stream()
        .allMatch(value -> value instanceof Double number && number >= 0 && number <= 1)) {
      throw call.wrongValue(index, "between 0 and 1");
    }
    call.option(option);
    return isArray ? DataType.array(percentileType) : percentileType;
  }

  private static List<?> listOf(Expr.Literal option) {
    return option.value() instanceof List<?> list
        ? list
        : Collections.singletonList(option.value());
  }

  /** Percentiles of all types are taken over doubles. */
  static double[] asDoubles(Vector vector) {
    return vector instanceof LongVector longs
        ? Arrays.stream(longs.values(), 0, longs.size()).asDoubleStream().toArray()
        : ((DoubleVector) vector).values();
  }

  VectorBuilder newResults(int count) {
    return VectorBuilder.create(resultType, count);
  }

  /** A group's boxed result, given its percentile for each fraction. */
  @Nullable Object result(DoubleFunction<@Nullable Object> percentile) {
    List<@Nullable Object> results = new ArrayList<>(values.length);
    for (double value : values) {
      results.add(percentile.apply(value));
    }
    return results.isEmpty() ? null : isArray ? results : results.get(0);
  }
}

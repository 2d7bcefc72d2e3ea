package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;

/** The types of sums and averages. A state is the sum, after the count for an average. */
final class Sums {
  private static final int SUM_EXTRA_DIGITS = 10;
  private static final int AVERAGE_EXTRA_DIGITS = 4;

  private Sums() {}

  static boolean isAverage(String name) {
    return name.contains("avg");
  }

  private static boolean isTry(String name) {
    return name.startsWith("try_");
  }

  static BoundAggregate bind(AggregateBinding call) {
    int count = call.name().startsWith("regr_") ? 2 : 1;
    int summed = call.name().equals("regr_avgx") ? 1 : 0;
    DataType type = call.expectCount(count, count).type(summed);
    boolean average = isAverage(call.name());
    boolean decimal = type.kind() == DataType.Kind.DECIMAL;
    boolean floating = !decimal && !type.isInterval() && (average || !type.isIntegral());
    call.read(floating ? call.castDouble(summed) : call.arguments().get(summed));
    if (count == 2) {
      // The other of the pair is read only to skip its NULLs.
      call.read(call.castDouble(1 - summed));
    }
    if (floating) {
      return average
          ? call.returning(DataType.DOUBLE, DataType.BIGINT, DataType.DOUBLE)
          : call.returning(DataType.DOUBLE, DataType.DOUBLE);
    }

    boolean overflowFails = !isTry(call.name()) && (call.isAnsi() || type.isInterval());
    call.option(overflowFails ? Expr.Literal.TRUE : Expr.Literal.FALSE);
    DataType wide = DataType.decimal(DataType.MAX_PRECISION, decimal ? type.scale() : 0);
    if (average) {
      return call.returning(averageType(type), DataType.BIGINT, wide);
    }
    if (decimal) {
      return call.returning(
          Decimals.bounded(type.precision() + SUM_EXTRA_DIGITS, type.scale()), wide);
    }
    // Only a wide state can say that the sum has overflowed.
    return call.returning(
        type.isInterval() ? type : DataType.BIGINT, isTry(call.name()) ? wide : DataType.BIGINT);
  }

  static DataType averageType(DataType type) {
    return switch (type.kind()) {
      case YEAR_MONTH_INTERVAL -> DataType.YEAR_MONTH_INTERVAL;
      case DAY_TIME_INTERVAL -> DataType.DAY_TIME_INTERVAL;
      default ->
          Decimals.bounded(
              type.precision() + AVERAGE_EXTRA_DIGITS, type.scale() + AVERAGE_EXTRA_DIGITS);
    };
  }

  static Accumulator accumulator(AggregateFunction function) {
    return function.resultType().isFloating()
        ? new DoubleSum(isAverage(function.name()))
        : new ExactSum(function);
  }
}

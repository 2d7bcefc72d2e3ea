package io.nightjar.compiler.cost;

import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.SqlType;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Estimates the values of expressions. */
public final class ColumnEstimates {
  private static final double DAYS_PER_YEAR = 365;
  private static final Map<String, Integer> FEW_VALUES =
      Map.of("month", 12, "quarter", 4, "day", 31, "dayofweek", 7, "hour", 24, "minute", 60);

  private ColumnEstimates() {}

  public static Estimate.Column of(RexNode expression, Estimate input) {
    if (expression instanceof RexInputRef column) {
      return input.column(column.getIndex());
    }
    DataType type = SqlType.typeOf(expression);
    Estimate.Column unknown = Estimate.Column.unknown(type, input.rows());
    List<RexNode> operands = Scalars.operands(expression);
    String function = Scalars.function(expression);
    if (function.equals(Forms.CAST)
        && type.isIntegral()
        && SqlType.typeOf(operands.get(0)).isIntegral()) {
      return of(operands.get(0), input);
    }
    if (function.equals("year")) {
      return unknown.atMost(1 + of(operands.get(0), input).distinct() / DAYS_PER_YEAR);
    }
    if ((function.equals("%") || function.equals("pmod"))
        && Scalars.literal(operands.get(1)) != null
        && type.isIntegral()) {
      Object divisor = requireNonNull(Scalars.literal(operands.get(1))).value();
      return unknown
          .atMost(divisor instanceof Long modulus ? Math.abs((double) modulus) : 1)
          .atMost(of(operands.get(0), input).distinct());
    }
    if (!RexUtil.isDeterministic(expression)) {
      return unknown;
    }
    double distinct = function.equals(Forms.CASE) ? 0 : 1;
    for (RexNode operand : operands) {
      double values = of(operand, input).distinct();
      distinct = function.equals(Forms.CASE) ? distinct + values : distinct * values;
    }
    return unknown.atMost(Math.min(distinct, FEW_VALUES.getOrDefault(function, Integer.MAX_VALUE)));
  }
}

package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Estimates the share of rows that meet a condition. */
public final class Selectivity {
  private static final double UNKNOWN = 0.25;
  private static final double UNKNOWN_RANGE = 1.0 / 3;
  private static final double PATTERN = 0.1;
  private static final double MIN_SHARE = 1e-12;

  private final double rows;
  // Each conjunct narrows its column, so that two bounds on one column are not taken as
  // independent.
  private final List<Estimate.Column> columns;

  private Selectivity(Estimate input) {
    rows = input.rows();
    columns = new ArrayList<>(input.columns());
  }

  public static double of(RexNode condition, Estimate input) {
    return Math.max(MIN_SHARE, new Selectivity(input).apply(condition));
  }

  static Estimate filter(Estimate input, RexNode condition) {
    Selectivity selectivity = new Selectivity(input);
    return new Estimate(input.rows() * selectivity.apply(condition), selectivity.columns);
  }

  /**
   * The share of pairs whose keys are all equal. Several keys together tell no more rows apart than
   * the smaller table has, so a join on a compound key yields no more than its other side.
   */
  public static double ofKeys(List<Estimate.Column> left, List<Estimate.Column> right) {
    double combinations = 1;
    double largest = 1;
    double leftTable = 1;
    double rightTable = 1;
    for (int key = 0; key < left.size(); key++) {
      double values = Math.max(left.get(key).distinct(), right.get(key).distinct());
      combinations *= values;
      largest = Math.max(largest, values);
      leftTable = Math.max(leftTable, left.get(key).tableRows());
      rightTable = Math.max(rightTable, right.get(key).tableRows());
    }
    return 1 / Math.max(largest, Math.min(combinations, Math.min(leftTable, rightTable)));
  }

  private double apply(RexNode condition) {
    List<RexNode> operands = Scalars.operands(condition);
    return switch (Scalars.function(condition)) {
      case Forms.AND -> operands.stream().mapToDouble(this::apply).reduce(1, (a, b) -> a * b);
      case Forms.OR ->
          1
              - operands.stream()
                  .mapToDouble(operand -> 1 - of(operand, current()))
                  .reduce(1, (a, b) -> a * b);
      case Forms.NOT -> Math.max(PATTERN, 1 - of(operands.get(0), current()));
      case Forms.EQUAL, Forms.NULL_SAFE_EQUAL -> equal(operands.get(0), operands.get(1));
      case Forms.NOT_EQUAL ->
          Math.max(PATTERN, 1 - 1 / valuesOfEither(operands.get(0), operands.get(1)));
      case Forms.IN -> among(operands.get(0), operands.size() - 1);
      case Forms.LESS, Forms.LESS_OR_EQUAL -> below(operands.get(0), operands.get(1));
      case Forms.GREATER, Forms.GREATER_OR_EQUAL -> below(operands.get(1), operands.get(0));
      case Forms.IS_NULL -> Math.max(PATTERN, column(operands.get(0)).nullFraction());
      case Forms.IS_NOT_NULL -> 1 - column(operands.get(0)).nullFraction();
      case "like", "ilike", "rlike" -> PATTERN;
      default -> condition.equals(Scalars.TRUE) ? 1 : UNKNOWN;
    };
  }

  private double equal(RexNode first, RexNode second) {
    if (Scalars.literal(first) != null || Scalars.literal(second) != null) {
      return among(Scalars.literal(first) == null ? first : second, 1);
    }
    return 1 / valuesOfEither(first, second);
  }

  private double valuesOfEither(RexNode first, RexNode second) {
    return Math.max(column(first).distinct(), column(second).distinct());
  }

  private double among(RexNode value, int choices) {
    Estimate.Column column = column(value);
    double share = Math.min(1, choices / column.distinct());
    if (value instanceof RexInputRef reference) {
      columns.set(reference.getIndex(), column.atMost(choices));
      return share * (1 - column.nullFraction());
    }
    // An expression usually has far fewer values than the columns that it reads.
    return Math.max(share, Math.min(UNKNOWN, choices * PATTERN / 2));
  }

  private double below(RexNode smaller, RexNode larger) {
    if (smaller instanceof RexInputRef column && !Double.isNaN(number(larger))) {
      return within(column.getIndex(), Double.NEGATIVE_INFINITY, number(larger));
    }
    if (larger instanceof RexInputRef column && !Double.isNaN(number(smaller))) {
      return within(column.getIndex(), number(smaller), Double.POSITIVE_INFINITY);
    }
    return Scalars.literal(smaller) == null && Scalars.literal(larger) == null
        ? 0.5
        : UNKNOWN_RANGE;
  }

  private double within(int index, double from, double to) {
    Estimate.Column column = columns.get(index);
    double span = column.max() - column.min();
    if (!Double.isFinite(span)) {
      return UNKNOWN_RANGE;
    }
    double min = Math.max(from, column.min());
    double max = Math.min(to, column.max());
    double oneValue = 1 / column.distinct();
    double share = span <= 0 ? 1 : Math.min(1, Math.max(0, max - min) / span + oneValue / 2);
    columns.set(
        index,
        new Estimate.Column(
            column.distinct() * share,
            0,
            min,
            Math.max(min, max),
            column.bytes(),
            column.tableRows()));
    return share * (1 - column.nullFraction());
  }

  private static double number(RexNode expression) {
    Expr.Literal literal = Scalars.literal(expression);
    return literal != null && literal.value() instanceof Number number
        ? number.doubleValue()
        : Double.NaN;
  }

  private Estimate.Column column(RexNode expression) {
    return ColumnEstimates.of(expression, current());
  }

  private Estimate current() {
    return new Estimate(rows, columns);
  }
}

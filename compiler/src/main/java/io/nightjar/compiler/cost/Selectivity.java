package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.statistics.Histogram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Estimates the share of rows that meet a condition. */
public final class Selectivity {
  private static final double UNKNOWN = 0.25;
  private static final double UNKNOWN_RANGE = 1.0 / 3;
  private static final double PATTERN = 0.1;

  /** About the share of rows that a sample may miss altogether. */
  private static final double RARE = 1e-3;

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
      double values =
          Math.max(
              Keys.facing(left.get(key), List.of(right.get(key))).distinct(),
              Keys.facing(right.get(key), List.of(left.get(key))).distinct());
      combinations *= values;
      largest = Math.max(largest, values);
      leftTable = Math.max(leftTable, left.get(key).tableRows());
      rightTable = Math.max(rightTable, right.get(key).tableRows());
    }
    largest = Math.max(largest, Math.max(Keys.rowsToldApart(left), Keys.rowsToldApart(right)));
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
      case Forms.NOT_EQUAL -> unequal(operands.get(0), operands.get(1));
      case Forms.IN -> among(operands.get(0), Util.skip(operands));
      case Forms.LESS -> below(operands.get(0), operands.get(1), true);
      case Forms.LESS_OR_EQUAL -> below(operands.get(0), operands.get(1), false);
      case Forms.GREATER -> below(operands.get(1), operands.get(0), true);
      case Forms.GREATER_OR_EQUAL -> below(operands.get(1), operands.get(0), false);
      case Forms.IS_NULL -> Math.max(PATTERN, column(operands.get(0)).nullFraction());
      case Forms.IS_NOT_NULL -> present(operands.get(0));
      case "like", "ilike", "rlike" -> PATTERN;
      default -> condition.equals(Scalars.TRUE) ? 1 : UNKNOWN;
    };
  }

  private double present(RexNode value) {
    Estimate.Column column = column(value);
    if (value instanceof RexInputRef reference && column.nullFraction() > 0) {
      columns.set(reference.getIndex(), column.narrowed(Distribution::withoutNulls));
    }
    return 1 - column.nullFraction();
  }

  private double equal(RexNode first, RexNode second) {
    if (Scalars.literal(second) != null) {
      return among(first, List.of(second));
    }
    return Scalars.literal(first) != null
        ? among(second, List.of(first))
        : 1 / valuesOfEither(first, second);
  }

  private double unequal(RexNode first, RexNode second) {
    Object constant = value(second);
    if (constant == null || !(first instanceof RexInputRef reference)) {
      return Math.max(PATTERN, 1 - 1 / valuesOfEither(first, second));
    }
    Estimate.Column column = column(first);
    double share =
        Math.max(
            column.spread().atHand().frequent().isEmpty() ? PATTERN : RARE,
            1 - column.nullFraction() - shareOf(constant, column));
    columns.set(
        reference.getIndex(),
        column.narrowed(all -> all.among(value -> !value.equals(constant), share)));
    return share;
  }

  private double valuesOfEither(RexNode first, RexNode second) {
    return Math.max(column(first).distinct(), column(second).distinct());
  }

  private double among(RexNode value, List<RexNode> choices) {
    Estimate.Column column = column(value);
    if (!(value instanceof RexInputRef reference)) {
      // An expression usually has far fewer values than the columns that it reads.
      return Math.max(
          Math.min(1, choices.size() / column.distinct()),
          Math.min(UNKNOWN, choices.size() * PATTERN / 2));
    }
    Set<@Nullable Object> constants = new HashSet<>();
    double sum = 0;
    for (RexNode choice : choices) {
      constants.add(value(choice));
      sum += shareOf(value(choice), column);
    }
    double share = Math.min(1 - column.nullFraction(), sum);
    columns.set(
        reference.getIndex(),
        column.atMost(choices.size()).narrowed(all -> all.among(constants::contains, share)));
    return share;
  }

  /** The share of rows that have a value; of one that is not known, the average share. */
  private static double shareOf(@Nullable Object value, Estimate.Column column) {
    double present = 1 - column.nullFraction();
    if (value == null) {
      return present / column.distinct();
    }
    for (Distribution.Frequent candidate : column.spread().atHand().frequent()) {
      if (candidate.value().equals(value)) {
        return candidate.share();
      }
    }
    return shareOfRareValue(column);
  }

  /** The values that are not frequent share evenly what the frequent ones leave. */
  private static double shareOfRareValue(Estimate.Column column) {
    List<Distribution.Frequent> frequent = column.spread().atHand().frequent();
    double present = 1 - column.nullFraction();
    double left = present;
    for (Distribution.Frequent value : frequent) {
      left -= value.share();
    }
    return Math.max(left, present * RARE) / Math.max(1, column.distinct() - frequent.size());
  }

  private double below(RexNode smaller, RexNode larger, boolean strictly) {
    if (smaller instanceof RexInputRef column && !Double.isNaN(number(larger))) {
      return within(
          column.getIndex(),
          Double.NEGATIVE_INFINITY,
          strictly ? Math.nextDown(number(larger)) : number(larger));
    }
    if (larger instanceof RexInputRef column && !Double.isNaN(number(smaller))) {
      return within(
          column.getIndex(),
          strictly ? Math.nextUp(number(smaller)) : number(smaller),
          Double.POSITIVE_INFINITY);
    }
    return Scalars.literal(smaller) == null && Scalars.literal(larger) == null
        ? 0.5
        : UNKNOWN_RANGE;
  }

  private double within(int index, double from, double to) {
    Estimate.Column column = columns.get(index);
    Histogram histogram = column.spread().atHand().histogram();
    double span = column.max() - column.min();
    if (!Double.isFinite(span) && !histogram.isKnown()) {
      return UNKNOWN_RANGE;
    }
    double min = Math.max(from, column.min());
    double max = Math.min(to, column.max());

    double ofValues =
        span > 0 ? Math.min(1, Math.max(0, max - min) / span + 0.5 / column.distinct()) : 1;
    double share =
        histogram.isKnown()
            ? Math.max(histogram.share(from, to), shareOfRareValue(column) / 2)
            : ofValues;
    columns.set(
        index,
        column
            .withDistinct(column.distinct() * ofValues)
            .withRange(min, Math.max(min, max))
            .narrowed(all -> all.within(from, to)));
    return share * (1 - column.nullFraction());
  }

  private static @Nullable Object value(RexNode expression) {
    Expr.Literal literal = Scalars.literal(expression);
    return literal == null ? null : literal.value();
  }

  private static double number(RexNode expression) {
    return value(expression) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private Estimate.Column column(RexNode expression) {
    return ColumnEstimates.of(expression, current());
  }

  private Estimate current() {
    return new Estimate(rows, columns);
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.Correlation;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/**
 * A relation whose columns are {@link Symbols}, and the way to build it as algebra.
 *
 * <p>Building waits until the whole statement is bound, because a subquery refers to the enclosing
 * query's row by position, and that row is not known until its grouping and windows are.
 */
final class Plan {
  /** How many operators a query may have once its views and common tables are written out. */
  private static final int MAX_OPERATORS = 100_000;

  private final List<Expr.Column> columns;
  private final Map<Expr.Column, Integer> positions = new HashMap<>();
  private final Function<Lowering, RelNode> build;
  private final int operators;

  private Plan(List<Expr.Column> columns, List<Plan> inputs, Function<Lowering, RelNode> build) {
    long count = 1 + inputs.stream().mapToLong(input -> input.operators).sum();
    if (count > MAX_OPERATORS) {
      throw new UserException(
          "The query has more than %d operators with its views and common tables written out: store a part of it in a table"
              .formatted(MAX_OPERATORS));
    }
    this.columns = List.copyOf(columns);
    this.build = build;
    operators = (int) count;
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(columns.get(i), i);
    }
  }

  static Plan source(List<Expr.Column> columns, Function<Algebra, RelNode> build) {
    return new Plan(columns, List.of(), lowering -> build.apply(lowering.algebra()));
  }

  /** One row of no columns. */
  static Plan oneRow() {
    return source(List.of(), algebra -> algebra.values(List.of(), List.of(List.of())));
  }

  /** An operator that takes the columns of its inputs by position. */
  static Plan combine(
      List<Expr.Column> columns,
      List<Plan> inputs,
      BiFunction<Algebra, List<RelNode>, RelNode> build) {
    return new Plan(
        columns,
        inputs,
        lowering ->
            build.apply(lowering.algebra(), Lists.map(inputs, input -> input.lower(lowering))));
  }

  List<Expr.Column> columns() {
    return columns;
  }

  boolean has(Expr value) {
    return value instanceof Expr.Column column && positions.containsKey(column);
  }

  int position(Expr.Column column) {
    return Objects.requireNonNull(positions.get(column));
  }

  RelNode lower(Lowering lowering) {
    return build.apply(lowering);
  }

  /** An operator over this plan that needs no expressions. */
  Plan then(List<Expr.Column> outputs, BiFunction<Algebra, RelNode, RelNode> operator) {
    return combine(
        outputs, List.of(this), (algebra, inputs) -> operator.apply(algebra, inputs.get(0)));
  }

  /** This plan, built once for all its readers. It must not refer to an enclosing query. */
  Plan shared() {
    Map<Algebra, RelNode> built = new HashMap<>();
    return new Plan(
        columns,
        List.of(this),
        lowering ->
            built.computeIfAbsent(lowering.algebra(), algebra -> algebra.shared(lower(lowering))));
  }

  /** The same rows under other symbols, so that they can meet their own copy. */
  Plan renamed(Symbols symbols) {
    return then(Lists.map(columns, symbols::copyOf), (algebra, input) -> input);
  }

  Plan select(List<Expr.Column> kept) {
    return kept.equals(columns) ? this : define(kept, kept);
  }

  /** A new column for each value, and no others. */
  Plan project(Symbols symbols, List<Expr> values) {
    return values.equals(columns)
        ? renamed(symbols)
        : define(Lists.map(values, symbols::copyOf), values);
  }

  /** This plan's columns and some more. */
  Plan extend(List<Expr.Column> added, List<Expr> values) {
    return added.isEmpty()
        ? this
        : define(Lists.concat(columns, added), Lists.concat(columns, values));
  }

  Plan filter(Expr condition) {
    return new Plan(
        columns,
        List.of(this),
        lowering ->
            lowering.algebra().filter(lower(lowering), lowering.condition(columns, condition)));
  }

  Plan join(Plan right, JoinRelType type, Expr condition) {
    List<Expr.Column> both = Lists.concat(columns, right.columns);
    return new Plan(
        type.projectsRight() ? both : columns,
        List.of(this, right),
        lowering ->
            lowering
                .algebra()
                .join(
                    lower(lowering),
                    right.lower(lowering),
                    type,
                    lowering.condition(both, condition, type)));
  }

  Plan lateralJoin(Border border, Plan right, JoinRelType type, Expr condition) {
    List<Expr.Column> both = Lists.concat(columns, right.columns);
    return new Plan(
        both,
        List.of(this, right),
        lowering -> {
          Correlation row = lowering.algebra().newCorrelation();
          List<Expr> arguments = Lists.map(border.arguments(), lowering.over(columns));
          RelNode inner = right.lower(lowering.inside(row, border.parameters(), arguments));
          Expr matches = lowering.condition(both, condition, type);
          return lowering.algebra().lateralJoin(lower(lowering), row, inner, type, matches);
        });
  }

  /** Each row once for each projection. */
  Plan expand(List<Expr.Column> outputs, List<List<Expr>> projections) {
    return new Plan(
        outputs,
        List.of(this),
        lowering -> {
          UnaryOperator<Expr> positional = lowering.over(columns);
          return lowering
              .algebra()
              .expand(lower(lowering), Lists.map(projections, row -> Lists.map(row, positional)));
        });
  }

  Plan distinct() {
    return then(columns, Algebra::distinct);
  }

  Plan limit(long offset, long count) {
    return then(columns, (algebra, input) -> algebra.limit(input, offset, count));
  }

  private Plan define(List<Expr.Column> outputs, List<? extends Expr> values) {
    return new Plan(
        outputs,
        List.of(this),
        lowering ->
            lowering.algebra().project(lower(lowering), Lists.map(values, lowering.over(columns))));
  }
}

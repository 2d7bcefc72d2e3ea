package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.aggregate.BoundAggregate;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The aggregates of one SELECT or PIVOT. Each stands in expressions as a column of the groups. */
final class AggregateCalls {
  private final Context context;
  private final Scope input;
  private final Derivations derivations;
  private final Map<Aggregation, Expr.Column> aggregations;
  private final Map<Expr.Column, GroupingCall> groupingCalls = new HashMap<>();
  private final List<Expr> restrictions;

  /** One aggregate, of the rows that pass the filter. */
  record Aggregation(
      AggregateFunction function, List<Expr> arguments, Expr filter, boolean distinct) {}

  /** A call of {@code grouping} or {@code grouping_id}. */
  record GroupingCall(Expression.FunctionCall written, List<Expr> arguments) {}

  AggregateCalls(Context context, Scope input, Derivations derivations) {
    this.context = context;
    this.input = input;
    this.derivations = derivations;
    aggregations = new LinkedHashMap<>();
    restrictions = List.of();
  }

  private AggregateCalls(AggregateCalls all, Expr restriction) {
    context = all.context;
    input = all.input;
    derivations = all.derivations;
    aggregations = all.aggregations;
    restrictions = List.of(restriction);
  }

  static boolean isAggregate(String name) {
    return isGrouping(name) || Aggregates.exists(name);
  }

  /** A way to add to the same aggregates ones that see only the rows that meet a condition. */
  AggregateCalls restrictedTo(Expr condition) {
    return new AggregateCalls(this, condition);
  }

  /** A binder in which the input's columns win over select items, as they do inside aggregates. */
  ExpressionBinder overInput(ExpressionBinder binder) {
    return new ExpressionBinder(
        context, Lists.concat(List.of(input), binder.scopes()), binder.clause(), List.of());
  }

  Expr.Column add(Expression.FunctionCall call, AggregateOperands operands) {
    Position position = call.position();
    UnaryOperator<Expr> perRow = value -> perRow(position, "The argument of " + call.name(), value);
    List<Expr> arguments = Lists.map(operands.arguments(), perRow);
    if (isGrouping(call.name())) {
      return grouping(new GroupingCall(call, arguments));
    }
    if (call.distinct()) {
      arguments.forEach(
          value -> OrderKey.requireComparable(position, "apply DISTINCT to", value.type()));
    }
    List<Expr> conditions = new ArrayList<>(restrictions);
    if (operands.filter() != null) {
      conditions.add(perRow.apply(operands.filter()));
    }
    BoundAggregate bound =
        SqlException.at(
            position, () -> Aggregates.resolve(operands.function(), arguments, context.session()));
    return aggregations.computeIfAbsent(
        new Aggregation(
            bound.function(), bound.arguments(), Exprs.and(conditions), call.distinct()),
        added -> context.symbols().fresh(added.function().resultType()));
  }

  /** A value that must come from one input row, with the select items that it names written out. */
  Expr perRow(Position position, String what, Expr value) {
    if (derivations.needsAllRows(value)) {
      throw new SqlException(position, what + " cannot depend on a window function or a generator");
    }
    Expr inlined = derivations.inline(value);
    if (isAggregated(inlined)) {
      throw new SqlException(position, what + " cannot depend on an aggregate");
    }
    return inlined;
  }

  boolean isAggregated(Expr value) {
    return Trees.columns(List.of(value)).stream()
        .anyMatch(
            column -> groupingCalls.containsKey(column) || aggregations.containsValue(column));
  }

  boolean isEmpty() {
    return aggregations.isEmpty() && groupingCalls.isEmpty();
  }

  Map<Aggregation, Expr.Column> aggregations() {
    return Collections.unmodifiableMap(aggregations);
  }

  @Nullable GroupingCall groupingCall(Expr.Column column) {
    return groupingCalls.get(column);
  }

  private Expr.Column grouping(GroupingCall call) {
    boolean one = call.written().name().equals("grouping");
    if (one && call.arguments().size() != 1) {
      throw new SqlException(
          call.written().position(), "grouping takes one key: for several use grouping_id");
    }
    Expr.Column column = context.symbols().fresh(one ? DataType.TINYINT : DataType.BIGINT);
    groupingCalls.put(column, call);
    return column;
  }

  private static boolean isGrouping(String name) {
    return name.equals("grouping") || name.equals("grouping_id");
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SortItem;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Spells the aggregates that take WITHIN GROUP in terms of those that do not. */
final class OrderedAggregates {
  private final Expression.FunctionCall call;

  private OrderedAggregates(Expression.FunctionCall call) {
    this.call = call;
  }

  static Expression rewrite(Expression.FunctionCall call) {
    OrderedAggregates ordered = new OrderedAggregates(call);
    return switch (call.name()) {
      case "percentile_cont", "percentile_disc" -> ordered.percentile();
      case "listagg", "string_agg" -> ordered.list();
      case "mode" -> ordered.mode();
      default -> throw SqlException.unsupported(call.position(), "WITHIN GROUP on " + call.name());
    };
  }

  private Expression percentile() {
    if (call.arguments().size() != 1 || call.withinGroup().size() != 1) {
      throw new SqlException(
          call.position(), "Write " + call.name() + "(fraction) WITHIN GROUP (ORDER BY value)");
    }
    SortItem key = call.withinGroup().get(0);
    return aggregate(call.name(), key.key(), call.arguments().get(0), truth(key.descending()));
  }

  /** The plain aggregate already gives the least of equally frequent values. */
  private Expression mode() {
    SortItem key = call.withinGroup().get(0);
    if (!call.arguments().isEmpty() || call.withinGroup().size() != 1 || key.descending()) {
      throw new SqlException(
          call.position(), "Only mode() WITHIN GROUP (ORDER BY value ASC) is supported");
    }
    return aggregate("mode", key.key());
  }

  private Expression list() {
    List<Expression> arguments = call.arguments();
    List<SortItem> order = call.withinGroup();
    SortItem first = order.get(0);
    if (arguments.isEmpty() || arguments.size() > 2) {
      throw new SqlException(
          call.position(), call.name() + " takes a value and an optional separator");
    }
    if (order.stream()
        .anyMatch(
            key ->
                key.descending() != first.descending() || key.nullsFirst() == key.descending())) {
      throw SqlException.unsupported(
          call.position(),
          "WITHIN GROUP with mixed directions or NULLS FIRST or LAST on " + call.name());
    }
    Expression value = cast(arguments.get(0), DataType.STRING);
    List<Expression> members = new ArrayList<>();
    for (Expression member : Lists.concat(Lists.map(order, SortItem::key), List.of(value))) {
      members.add(
          new Expression.Aliased(call.position(), member, Members.positionalName(members.size())));
    }
    Expression entries =
        aggregate("collect_list", Expression.FunctionCall.of(call.position(), "struct", members));
    Expression values =
        new Expression.Member(
            call.position(),
            scalar("sort_array", entries, truth(!first.descending())),
            Members.positionalName(order.size()));
    Expression empty = constant(Expr.Literal.ofString(""));
    Expression separator =
        arguments.size() == 1 ? empty : scalar("coalesce", arguments.get(1), empty);
    Expression any = scalar(Forms.GREATER, aggregate("count", value), number(0));
    return scalar("if", any, scalar("array_join", values, separator), constant(Constants.NULL));
  }

  private Expression truth(boolean value) {
    return constant(value ? Expr.Literal.TRUE : Expr.Literal.FALSE);
  }

  private Expression aggregate(String name, Expression... arguments) {
    return new Expression.FunctionCall(
        call.position(),
        name,
        List.of(arguments),
        call.distinct(),
        List.of(),
        call.filter(),
        false,
        call.over());
  }

  private Expression scalar(String name, Expression... arguments) {
    return Expression.FunctionCall.of(call.position(), name, List.of(arguments));
  }

  private Expression cast(Expression value, DataType type) {
    return new Expression.Cast(call.position(), value, type, false);
  }

  private Expression number(int value) {
    return constant(Expr.Literal.ofInt(value));
  }

  private Expression constant(Expr.Literal value) {
    return new Expression.Constant(call.position(), value);
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call of an aggregate or window function reads, with its modifiers made into arguments. */
record AggregateOperands(String function, List<Expr> arguments, @Nullable Expr filter) {
  private static final Set<String> CAN_IGNORE_NULLS =
      Set.of("first", "first_value", "last", "last_value", "any_value", "lag", "lead", "nth_value");

  static AggregateOperands bind(ExpressionBinder binder, Expression.FunctionCall call) {
    String name = call.name();
    List<Expr> arguments =
        countsRows(call) ? new ArrayList<>() : new CallBinder(binder).arguments(call);
    if (call.ignoreNulls()) {
      if (!CAN_IGNORE_NULLS.contains(name)) {
        throw SqlException.unsupported(call.position(), "IGNORE NULLS on " + name);
      }
      if (Aggregates.exists(name)) {
        arguments.add(Expr.Literal.TRUE);
      }
    }
    Expr filter =
        call.filter() == null
            ? null
            : binder
                .in(new Clause("FILTER", binder.clause().aggregates(), null))
                .condition(call.filter());
    return new AggregateOperands(name, arguments, filter);
  }

  List<Expr> all() {
    return filter == null ? arguments : Lists.concat(arguments, List.of(filter));
  }

  private static boolean countsRows(Expression.FunctionCall call) {
    if (!call.name().equals("count") || call.distinct() || call.arguments().size() > 1) {
      return false;
    }
    if (call.arguments().isEmpty()) {
      throw new SqlException(call.position(), "count needs an argument: write count(*)");
    }
    Expression argument = call.arguments().get(0);
    return (argument instanceof Expression.Star star
            && star.qualifier().isEmpty()
            && star.except().isEmpty())
        || (argument instanceof Expression.Constant constant && constant.value().value() != null);
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.ast.WindowSpec;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.aggregate.BoundAggregate;
import io.nightjar.runtime.operator.window.WindowFunctions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds the window functions of one SELECT. */
final class WindowCalls {
  /** Aggregates that can give a NULL argument's row a part in their result. */
  private static final Set<String> SEE_NULLS =
      Set.of("first", "first_value", "last", "last_value", "any_value", "max_by", "min_by");

  private final Derivations derivations;
  private final Map<String, WindowSpec> named = new LinkedHashMap<>();
  private final Map<WindowUse, Expr.Column> columns = new HashMap<>();

  WindowCalls(Derivations derivations, List<QueryBody.NamedWindow> windows) {
    this.derivations = derivations;
    for (QueryBody.NamedWindow window : windows) {
      if (named.put(Scope.fold(window.name()), window.spec()) != null) {
        throw new SqlException(
            window.spec().position(), "The window `" + window.name() + "` is defined twice");
      }
    }
  }

  Expr bind(ExpressionBinder enclosing, Expression.FunctionCall call, WindowSpec over) {
    ExpressionBinder binder =
        enclosing.in(new Clause("another window function", enclosing.clause().aggregates(), null));
    WindowSpec spec = resolve(over, 0);
    List<Expr> partition = new ArrayList<>();
    for (Expression key : spec.partitionBy()) {
      partition.add(binder.bind(key));
      OrderKey.requireComparable(key.position(), "partition by", Lists.last(partition).type());
    }
    List<OrderKey> order =
        Lists.map(spec.orderBy(), item -> OrderKey.of(item, binder.bind(item.key())));
    BoundAggregate function = function(binder, call);
    Frames.Framed framed = Frames.bind(binder, spec, order);
    WindowUse use =
        new WindowUse(
            partition.stream().distinct().toList(),
            framed.order(),
            function.function(),
            function.arguments(),
            framed.byRows(),
            framed.start(),
            framed.end());
    return columns.computeIfAbsent(
        use, added -> derivations.add(added, added.function().resultType()));
  }

  /** The specification with the named windows that it builds on written out. */
  private WindowSpec resolve(WindowSpec spec, int depth) {
    String name = spec.name();
    if (name == null) {
      return spec;
    }
    WindowSpec definition = named.get(Scope.fold(name));
    if (definition == null) {
      throw new SqlException(
          spec.position(),
          "Unknown window `" + name + "`" + Suggestions.didYouMean(name, named.keySet()));
    }
    if (depth > named.size()) {
      throw new SqlException(spec.position(), "The window `" + name + "` is defined by itself");
    }
    WindowSpec base = resolve(definition, depth + 1);
    return new WindowSpec(
        spec.position(),
        null,
        spec.partitionBy().isEmpty() ? base.partitionBy() : spec.partitionBy(),
        spec.orderBy().isEmpty() ? base.orderBy() : spec.orderBy(),
        spec.frame() == null ? base.frame() : spec.frame());
  }

  private static BoundAggregate function(ExpressionBinder binder, Expression.FunctionCall call) {
    Context context = binder.context();
    Position position = call.position();
    boolean positional = WindowFunctions.names().contains(call.name());
    if (!positional && !Aggregates.exists(call.name())) {
      throw Functions.exists(call.name())
          ? new SqlException(
              position, call.name() + " is not a window or aggregate function: drop OVER")
          : CallBinder.unknownFunction(call);
    }
    if (call.distinct()) {
      throw new SqlException(
          position,
          "DISTINCT in a window function is not supported: try size(collect_set(...) OVER ...)");
    }
    AggregateOperands operands = AggregateOperands.bind(binder, call);
    List<Expr> arguments = new ArrayList<>(operands.arguments());
    if (operands.filter() != null) {
      if (positional || (SEE_NULLS.contains(call.name()) && !call.ignoreNulls())) {
        throw SqlException.unsupported(position, "FILTER on the window function " + call.name());
      }
      Expr counted = arguments.isEmpty() ? Expr.Literal.TRUE : arguments.remove(0);
      arguments.add(
          0, context.call(position, Forms.CASE, operands.filter(), counted, Constants.NULL));
    }
    return SqlException.at(
        position,
        () ->
            positional
                ? WindowFunctions.resolve(
                    operands.function(), arguments, call.ignoreNulls(), context.session())
                : Aggregates.resolve(operands.function(), arguments, context.session()));
  }
}

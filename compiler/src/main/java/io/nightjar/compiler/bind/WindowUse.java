package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bound call of a window function. */
record WindowUse(
    List<Expr> partition,
    List<OrderKey> order,
    AggregateFunction function,
    List<Expr> arguments,
    boolean byRows,
    Edge start,
    Edge end)
    implements Derivations.Step {

  /** One end of a frame: the value that the sort key must reach, or else a fixed place. */
  record Edge(@Nullable Expr boundary, WindowCall.Bound place) {
    static final Edge UNBOUNDED = new Edge(null, new WindowCall.Unbounded());
    static final Edge CURRENT = new Edge(null, new WindowCall.Offset(0));

    Edge map(UnaryOperator<Expr> rewrite) {
      return boundary == null ? this : new Edge(rewrite.apply(boundary), place);
    }

    WindowCall.Bound bound(Operands operands) {
      return boundary == null ? place : new WindowCall.Boundary(operands.position(boundary));
    }
  }

  private record Layout(List<Integer> partition, List<SortKey> order) {}

  @Override
  public List<Expr> inputs() {
    List<Expr> inputs = new ArrayList<>(partition);
    order.forEach(key -> inputs.add(key.value()));
    inputs.addAll(arguments);
    Stream.of(start, end).map(Edge::boundary).filter(Objects::nonNull).forEach(inputs::add);
    return inputs;
  }

  @Override
  public WindowUse map(UnaryOperator<Expr> rewrite) {
    return new WindowUse(
        Lists.map(partition, rewrite),
        Lists.map(order, key -> key.map(rewrite)),
        function,
        Lists.map(arguments, rewrite),
        byRows,
        start.map(rewrite),
        end.map(rewrite));
  }

  /** Adds the windows' columns to a plan, with one operator for each way of arranging the rows. */
  static Plan plan(Symbols symbols, Plan input, Map<Expr.Column, WindowUse> windows) {
    Operands operands = new Operands(symbols, input);
    Map<Layout, Map<Expr.Column, WindowCall>> layouts = new LinkedHashMap<>();
    windows.forEach(
        (column, window) ->
            layouts
                .computeIfAbsent(
                    new Layout(
                        operands.positions(window.partition), operands.sortKeys(window.order)),
                    layout -> new LinkedHashMap<>())
                .put(column, window.call(operands)));
    Plan plan = operands.plan();
    for (Map.Entry<Layout, Map<Expr.Column, WindowCall>> entry : layouts.entrySet()) {
      Layout layout = entry.getKey();
      List<WindowCall> calls = List.copyOf(entry.getValue().values());
      plan =
          plan.then(
              Lists.concat(plan.columns(), List.copyOf(entry.getValue().keySet())),
              (algebra, rows) -> algebra.window(rows, layout.partition(), layout.order(), calls));
    }
    return plan;
  }

  private WindowCall call(Operands operands) {
    return new WindowCall(
        function,
        operands.positions(arguments),
        new WindowCall.Frame(byRows, start.bound(operands), end.bound(operands)));
  }
}

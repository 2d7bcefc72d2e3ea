package io.nightjar.compiler.bind;

import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;

/** Adds to a plan the columns that an operator needs, since most take positions and not values. */
final class Operands {
  private final Symbols symbols;
  private final Plan input;
  private final Map<Expr, Integer> positions = new HashMap<>();
  private final List<Expr.Column> columns = new ArrayList<>();
  private final List<Expr> values = new ArrayList<>();

  Operands(Symbols symbols, Plan input) {
    this.symbols = symbols;
    this.input = input;
  }

  /** Where the value is in {@link #plan}. */
  int position(Expr value) {
    if (input.has(value)) {
      return input.position((Expr.Column) value);
    }
    return positions.computeIfAbsent(
        value,
        added -> {
          columns.add(symbols.copyOf(added));
          values.add(added);
          return input.columns().size() + columns.size() - 1;
        });
  }

  List<Integer> positions(List<? extends Expr> operands) {
    return Lists.map(operands, this::position);
  }

  Expr.Column column(Expr value) {
    int added = position(value) - input.columns().size();
    return added < 0 ? (Expr.Column) value : columns.get(added);
  }

  List<SortKey> sortKeys(List<OrderKey> order) {
    return Lists.map(
        order, key -> new SortKey(position(key.value()), key.descending(), key.nullsFirst()));
  }

  /** The input with every value asked for so far. */
  Plan plan() {
    return input.extend(columns, values);
  }

  /** An operator over {@link #plan} that passes its columns on, followed by these. */
  Plan append(List<Expr.Column> added, BiFunction<Algebra, RelNode, RelNode> operator) {
    Plan plan = plan();
    return plan.then(Lists.concat(plan.columns(), added), operator);
  }
}

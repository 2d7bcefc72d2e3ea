package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Layout;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.SortItem;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** ORDER BY, or DISTRIBUTE BY and SORT BY over a number of tasks, which is 0 if it is free. */
record Ordering(
    List<OrderKey> total, List<Expr> distribution, List<OrderKey> withinTasks, int tasks) {

  static Ordering bind(ExpressionBinder binder, Query query, Layout layout, List<Attribute> items) {
    if (!query.orderBy().isEmpty()
        && !(query.sortBy().isEmpty() && query.distributeBy().isEmpty())) {
      throw new SqlException(
          query.orderBy().get(0).key().position(),
          "ORDER BY cannot be combined with SORT BY, DISTRIBUTE BY or CLUSTER BY");
    }
    if (!query.orderBy().isEmpty()) {
      List<OrderKey> order = keys(binder, query.orderBy(), items);
      // The order of a single task's rows is a total one.
      return layout.tasks() == 1
          ? new Ordering(List.of(), List.of(), order, 1)
          : new Ordering(order, List.of(), List.of(), 0);
    }
    List<Expr> distribution = new ArrayList<>();
    for (Expression key : query.distributeBy().isEmpty() ? layout.keys() : query.distributeBy()) {
      distribution.add(binder.bind(key));
      OrderKey.requireComparable(key.position(), "distribute by", Lists.last(distribution).type());
    }
    return new Ordering(
        List.of(), distribution, keys(binder, query.sortBy(), items), layout.tasks());
  }

  private static List<OrderKey> keys(
      ExpressionBinder binder, List<SortItem> order, List<Attribute> items) {
    if (ItemKeys.isAll(Lists.map(order, SortItem::key), binder.scopes())) {
      return Lists.map(items, item -> OrderKey.of(order.get(0), item.column()));
    }
    return Lists.map(
        order,
        item ->
            OrderKey.of(
                item,
                ItemKeys.ordinal(item.key(), items)
                    .<Expr>map(Attribute::column)
                    .orElseGet(() -> binder.bind(item.key()))));
  }

  List<Expr> values() {
    return Lists.concat(distribution, Lists.map(Lists.concat(total, withinTasks), OrderKey::value));
  }

  Ordering map(UnaryOperator<Expr> rewrite) {
    return new Ordering(
        Lists.map(total, key -> key.map(rewrite)),
        Lists.map(distribution, rewrite),
        Lists.map(withinTasks, key -> key.map(rewrite)),
        tasks);
  }

  Plan apply(Symbols symbols, Plan input) {
    if (values().isEmpty() && tasks == 0) {
      return input;
    }
    Operands operands = new Operands(symbols, input);
    List<Integer> keys = operands.positions(distribution);
    List<SortKey> order = operands.sortKeys(Lists.concat(total, withinTasks));
    return operands.append(
        List.of(),
        (algebra, rows) ->
            total.isEmpty()
                ? algebra.distribute(rows, keys, tasks, order)
                : algebra.sort(rows, order));
  }
}

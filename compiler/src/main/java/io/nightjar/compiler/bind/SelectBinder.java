package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.GroupBy;
import io.nightjar.compiler.ast.Layout;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Binds one SELECT, with the ordering of the query whose body it is.
 *
 * <p>Every clause after WHERE is bound before any is planned, since each may add aggregates and
 * windows. The plan then groups, applies HAVING, generates rows, computes windows, applies QUALIFY,
 * removes duplicates and sorts.
 */
final class SelectBinder {
  private final Context context;
  private final QueryBody.Select select;
  private final Plan input;
  private final Scope inputs;
  private final Derivations derivations;
  private final AggregateCalls aggregates;
  private final WindowCalls windows;
  private final List<Attribute> items;
  private final Scope outputs;

  private SelectBinder(Context context, QueryBody.Select select, Rows from) {
    this.context = context;
    this.select = select;
    input = from.plan();
    inputs = new Scope(from.attributes());
    derivations = new Derivations(context.symbols());
    aggregates = new AggregateCalls(context, inputs, derivations);
    windows = new WindowCalls(derivations, select.windows());
    items =
        SelectList.bind(
            context, inputs, new Clause("SELECT", aggregates, windows), derivations, select);
    outputs = Scope.yielding(items);
  }

  static Rows bind(Context context, QueryBody.Select select, Query query, Layout layout) {
    Rows from =
        select.from() == null
            ? new Rows(Plan.oneRow(), List.of())
            : FromBinder.bind(context, select.from());
    if (select.where() != null) {
      Expr condition =
          ExpressionBinder.scalar(context, "WHERE", from.attributes()).condition(select.where());
      from = from.withPlan(from.plan().filter(condition));
    }
    return new SelectBinder(context, select, from).rows(query, layout);
  }

  /** Applies a query's ordering to rows that no SELECT of its own gives. */
  static Rows arrange(Context context, Rows rows, Query query) {
    QueryBody.Select all = QueryBody.Select.all(new Relation.Derived(query.position(), query));
    return new SelectBinder(context, all, rows).rows(query, Layout.ANY);
  }

  private Rows rows(Query query, Layout layout) {
    Grouping grouping = grouping();
    AggregateCalls allowed = grouping == null ? null : aggregates;
    Expr having = condition(select.having(), new Clause("HAVING", allowed, null), grouping);
    if (select.having() != null && derivations.needsAllRows(having)) {
      throw new SqlException(
          select.having().position(),
          "HAVING cannot use a window function or a generator: use QUALIFY");
    }
    Expr qualify = condition(select.qualify(), new Clause("QUALIFY", allowed, windows), grouping);
    List<Expr.Column> qualifiedWindows = derivations.ofKind(WindowUse.class);
    Clause orderBy = new Clause("the ordering of a query that does not group", allowed, windows);
    Ordering ordering =
        Ordering.bind(ExpressionBinder.of(context, orderBy, outputs, inputs), query, layout, items);
    List<Expr> definitions =
        select.distinct()
            ? Lists.map(items, item -> derivations.definition(item.column()))
            : List.of();

    UnaryOperator<Expr> grouped = grouping == null ? UnaryOperator.identity() : grouping::rewrite;
    List<Expr> values = Lists.map(items, item -> grouped.apply(item.column()));
    if (grouping != null) {
      derivations.regroup(grouping);
    }
    Plan plan = filter(grouping == null ? input : grouping.plan(), grouped.apply(having));
    if (grouping != null) {
      // Spark's windows see the generated rows only in a query that does not group.
      plan = derivations.provide(plan, qualifiedWindows);
    }
    plan = derivations.provide(plan, derivations.ofKind(Generator.class));
    plan = filter(derivations.provide(plan, qualifiedWindows), grouped.apply(qualify));
    if (select.distinct()) {
      return distinct(project(plan, values), definitions, ordering);
    }
    Ordering keys = ordering.map(grouped);
    Rows rows = project(derivations.provide(plan, Lists.concat(values, keys.values())), values);
    return rows.withPlan(keys.apply(context.symbols(), rows.plan()));
  }

  private @Nullable Grouping grouping() {
    GroupBy groupBy = select.groupBy();
    if (groupBy == null && select.having() == null && aggregates.isEmpty()) {
      return null;
    }
    GroupingSets sets;
    if (groupBy == null) {
      sets = GroupingSets.plain(List.of());
    } else if (groupsByAll(groupBy)) {
      sets =
          GroupingSets.plain(
              items.stream()
                  .map(item -> derivations.inline(item.column()))
                  .filter(value -> !aggregates.isAggregated(value))
                  .map(value -> key(groupBy.position(), value))
                  .toList());
    } else {
      ExpressionBinder binder =
          ExpressionBinder.of(context, Clause.scalar("GROUP BY"), inputs, outputs);
      sets =
          GroupingSets.bind(
              groupBy,
              written ->
                  key(
                      written.position(),
                      ItemKeys.ordinal(written, items)
                          .<Expr>map(Attribute::column)
                          .orElseGet(() -> binder.bind(written))));
    }
    return new Grouping(context, select.position(), input, sets, aggregates);
  }

  private boolean groupsByAll(GroupBy groupBy) {
    return groupBy.elements().size() == 1
        && groupBy.elements().get(0) instanceof GroupBy.Keys keys
        && ItemKeys.isAll(keys.keys(), List.of(inputs, outputs));
  }

  private Expr key(Position position, Expr value) {
    DataType type = value.type();
    OrderKey.requireComparable(
        position, "group by", type.kind() == DataType.Kind.MAP ? type.elementType() : type);
    return aggregates.perRow(position, "A key of GROUP BY", value);
  }

  /**
   * A name in HAVING or QUALIFY means an input column where it can, and otherwise a select item.
   */
  private Expr condition(@Nullable Expression written, Clause clause, @Nullable Grouping grouping) {
    if (written == null) {
      return Expr.Literal.TRUE;
    }
    if (grouping == null) {
      return ExpressionBinder.of(context, clause, inputs, outputs).condition(written);
    }
    Scope keys = inputsAmong(grouping.keys());
    Scope partsOfKeys = inputsAmong(Trees.columns(grouping.keys()));
    if (partsOfKeys.attributes().stream()
        .anyMatch(column -> !keys.attributes().contains(column) && outputs.has(column.name()))) {
      try {
        Expr condition =
            ExpressionBinder.of(context, clause, partsOfKeys, outputs, inputs).condition(written);
        if (grouping.covers(condition)) {
          return condition;
        }
      } catch (SqlException notThatReading) {
        // The other reading below either works or reports the fault.
      }
    }
    return ExpressionBinder.of(context, clause, keys, outputs, inputs).condition(written);
  }

  private Scope inputsAmong(List<? extends Expr> values) {
    Set<Expr> among = new HashSet<>(values);
    return Scope.yielding(
        inputs.attributes().stream().filter(column -> among.contains(column.column())).toList());
  }

  private Plan filter(Plan plan, Expr condition) {
    return condition.equals(Expr.Literal.TRUE)
        ? plan
        : derivations.provide(plan, List.of(condition)).filter(condition);
  }

  private Rows project(Plan plan, List<Expr> values) {
    Operands operands = new Operands(context.symbols(), derivations.provide(plan, values));
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      columns.add(items.get(i).withColumn(operands.column(values.get(i))));
    }
    return new Rows(operands.plan(), columns);
  }

  /** Only the selected values are left to sort by. */
  private Rows distinct(Rows rows, List<Expr> definitions, Ordering ordering) {
    Map<Expr, Expr> selected = new HashMap<>();
    for (int i = 0; i < items.size(); i++) {
      Expr.Column column = rows.attributes().get(i).column();
      OrderKey.requireComparable(select.position(), "apply DISTINCT to", column.type());
      selected.put(items.get(i).column(), column);
      selected.put(definitions.get(i), column);
    }
    Plan plan =
        rows.plan()
            .select(Attribute.columns(rows.attributes()).stream().distinct().toList())
            .distinct();
    Ordering keys = ordering.map(key -> Trees.replace(key, selected));
    for (Expr.Column column : Trees.columns(keys.values())) {
      if (!plan.has(column)
          && !context.isParameter(column)
          && !context.symbols().isSubquery(column)) {
        throw new SqlException(
            context.symbols().mentionOf(column).map(Expression::position).orElse(select.position()),
            "After SELECT DISTINCT, rows can be ordered only by what is selected");
      }
    }
    return rows.withPlan(keys.apply(context.symbols(), plan));
  }
}

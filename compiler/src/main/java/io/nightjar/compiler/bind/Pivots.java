package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.TextFormatters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds PIVOT as filtered aggregates, and UNPIVOT as an expansion. */
final class Pivots {
  private Pivots() {}

  /** The rows are grouped by every column that the clause does not mention. */
  static Rows pivot(Context context, Rows input, Relation.Pivot pivot) {
    Position position = pivot.position();
    Scope scope = new Scope(input.attributes());
    ExpressionBinder binder = ExpressionBinder.of(context, Clause.scalar("PIVOT"), scope);
    List<Expr> columns = Lists.map(pivot.columns(), binder::bind);
    AggregateCalls aggregates =
        new AggregateCalls(context, scope, new Derivations(context.symbols()));
    List<NamedValue> cells = new ArrayList<>();
    for (QueryBody.SelectItem value : pivot.values()) {
      cells.addAll(cells(binder, pivot, columns, value, aggregates));
    }
    Set<Expr.Column> mentioned = new HashSet<>(Trees.columns(columns));
    for (AggregateCalls.Aggregation aggregation : aggregates.aggregations().keySet()) {
      mentioned.addAll(
          Trees.columns(Lists.concat(aggregation.arguments(), List.of(aggregation.filter()))));
    }
    List<Attribute> keys =
        input.visible().stream().filter(key -> !mentioned.contains(key.column())).toList();
    keys.forEach(key -> OrderKey.requireComparable(position, "group a PIVOT by", key.type()));
    Grouping grouping =
        new Grouping(
            context,
            position,
            input.plan(),
            GroupingSets.plain(Attribute.columns(keys)),
            aggregates);
    Operands operands = new Operands(context.symbols(), grouping.plan());
    List<Attribute> outputs = new ArrayList<>();
    keys.forEach(
        key -> outputs.add(key.withColumn(operands.column(grouping.rewrite(key.column())))));
    cells.forEach(
        cell ->
            outputs.add(
                Attribute.of(cell.name(), operands.column(grouping.rewrite(cell.value())))));
    return new Rows(operands.plan(), outputs);
  }

  /** The columns for one value of the IN list. */
  private static List<NamedValue> cells(
      ExpressionBinder binder,
      Relation.Pivot pivot,
      List<Expr> columns,
      QueryBody.SelectItem value,
      AggregateCalls all) {
    Context context = binder.context();
    Position position = value.value().position();
    List<Expression> parts =
        columns.size() > 1 && value.value() instanceof Expression.Row row
            ? row.members()
            : List.of(value.value());
    if (parts.size() != columns.size()) {
      throw new SqlException(
          position, "Each value of this PIVOT needs " + columns.size() + " parts");
    }
    List<Expr> matches = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (Expression part : parts) {
      Expr column = columns.get(matches.size());
      Expr.Literal constant = binder.constant(part);
      Expr sought = context.fold(position, context.cast(position, constant, column.type()));
      matches.add(context.call(position, Forms.NULL_SAFE_EQUAL, column, sought));
      texts.add(
          constant.value() == null
              ? "null"
              : TextFormatters.format(constant.type(), constant.value(), context.session().zone()));
    }
    String text = parts.size() == 1 ? texts.get(0) : "{" + String.join(", ", texts) + "}";
    String prefix = value.aliases().isEmpty() ? text : value.aliases().get(0);
    AggregateCalls matching = all.restrictedTo(Exprs.and(matches));
    ExpressionBinder cellBinder = binder.in(new Clause("PIVOT", matching, null));
    List<NamedValue> cells = new ArrayList<>();
    for (QueryBody.SelectItem aggregate : pivot.aggregates()) {
      Expr cell = cellBinder.bind(aggregate.value());
      if (!matching.isAggregated(cell)) {
        throw new SqlException(
            aggregate.value().position(), "PIVOT needs an aggregate here, such as max or first");
      }
      String suffix =
          aggregate.aliases().isEmpty()
              ? ColumnNames.of(aggregate.value())
              : aggregate.aliases().get(0);
      cells.add(
          new NamedValue(pivot.aggregates().size() == 1 ? prefix : prefix + "_" + suffix, cell));
    }
    return nullWithoutRows(cellBinder, position, cells);
  }

  /**
   * Where all the aggregates are numbers or booleans, Spark gives NULL even for a count of no rows.
   */
  private static List<NamedValue> nullWithoutRows(
      ExpressionBinder binder, Position position, List<NamedValue> cells) {
    if (!cells.stream()
        .map(cell -> cell.value().type())
        .allMatch(type -> type.isNumeric() || type.equals(DataType.BOOLEAN))) {
      return cells;
    }
    Context context = binder.context();
    Expression everyRow = new Expression.Star(position, List.of(), List.of());
    Expr count = binder.bind(Expression.FunctionCall.of(position, "count", List.of(everyRow)));
    Expr any = context.call(position, Forms.GREATER, count, Expr.Literal.ofBigint(0));
    return Lists.map(
        cells,
        cell ->
            new NamedValue(
                cell.name(),
                context.call(position, Forms.CASE, any, cell.value(), Constants.NULL)));
  }

  static Rows unpivot(Context context, Rows input, Relation.Unpivot unpivot) {
    Position position = unpivot.position();
    int width = unpivot.valueColumns().size();
    Scope scope = new Scope(input.attributes());
    List<List<Attribute>> groups =
        Lists.map(unpivot.groups(), group -> Lists.map(group.columns(), scope::require));
    if (groups.stream().anyMatch(group -> group.size() != width)) {
      throw new SqlException(position, "Each entry of this UNPIVOT needs " + width + " columns");
    }
    List<Attribute> kept = new ArrayList<>(input.visible());
    groups.forEach(kept::removeAll);
    List<Attribute> values = new ArrayList<>();
    for (String name : unpivot.valueColumns()) {
      int index = values.size();
      DataType type =
          context.commonType(
              position, "UNPIVOT", Lists.map(groups, group -> group.get(index).type()));
      values.add(Attribute.of(name, context.symbols().fresh(type)));
    }
    List<List<Expr>> projections = new ArrayList<>();
    for (List<Attribute> group : groups) {
      String alias = unpivot.groups().get(projections.size()).alias();
      List<Expr> row = new ArrayList<>(Attribute.columns(kept));
      row.add(
          Expr.Literal.ofString(
              alias == null ? String.join("_", Lists.map(group, Attribute::name)) : alias));
      for (int i = 0; i < width; i++) {
        row.add(context.cast(position, group.get(i).column(), values.get(i).type()));
      }
      projections.add(row);
    }
    kept.add(Attribute.of(unpivot.nameColumn(), context.symbols().fresh(DataType.STRING)));
    List<Attribute> outputs = Lists.concat(kept, values);
    Plan plan = input.plan().expand(Attribute.columns(outputs), projections);
    List<Expr> present =
        Lists.map(values, value -> context.call(position, Forms.IS_NOT_NULL, value.column()));
    Expr any = width == 1 ? present.get(0) : context.call(position, Forms.OR, present);
    return new Rows(unpivot.includeNulls() ? plan : plan.filter(any), outputs);
  }
}

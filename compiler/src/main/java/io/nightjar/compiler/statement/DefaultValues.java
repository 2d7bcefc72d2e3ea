package io.nightjar.compiler.statement;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Replaces the word DEFAULT, in the rows or select list of an insert, with the column's default.
 */
final class DefaultValues {
  private final List<ColumnDefinition> columns;
  private final StatementContext context;

  /** The columns are those that the query fills, in its order. */
  DefaultValues(List<ColumnDefinition> columns, StatementContext context) {
    this.columns = columns;
    this.context = context;
  }

  Query fill(Query query) {
    if (!(query.body() instanceof QueryBody.Select select)) {
      return query;
    }
    Relation from = select.from();
    List<QueryBody.SelectItem> items = new ArrayList<>(select.items());
    if (from instanceof Relation.InlineTable table) {
      from =
          new Relation.InlineTable(
              table.position(), table.rows().stream().map(this::fillRow).toList());
    } else if (from == null) {
      for (int index = 0; index < items.size(); index++) {
        items.set(
            index,
            new QueryBody.SelectItem(
                fill(items.get(index).value(), index), items.get(index).aliases()));
      }
    }
    QueryBody body =
        new QueryBody.Select(
            select.position(),
            select.distinct(),
            items,
            from,
            select.where(),
            select.groupBy(),
            select.having(),
            select.windows(),
            select.qualify(),
            select.layout());
    return new Query(
        query.position(),
        query.with(),
        body,
        query.orderBy(),
        query.distributeBy(),
        query.sortBy(),
        query.limit(),
        query.offset());
  }

  private Expression fillRow(Expression row) {
    if (row instanceof Expression.Row values) {
      return new Expression.Row(
          row.position(),
          IntStream.range(0, values.members().size())
              .mapToObj(index -> fill(values.members().get(index), index))
              .toList());
    }
    return fill(row, 0);
  }

  private Expression fill(Expression value, int column) {
    boolean isDefault =
        value instanceof Expression.Name name
            && name.parts().size() == 1
            && name.parts().get(0).equalsIgnoreCase("default");
    return isDefault && column < columns.size()
        ? new Expression.Constant(
            value.position(), StoreAssignment.defaultValue(columns.get(column), context))
        : value;
  }
}

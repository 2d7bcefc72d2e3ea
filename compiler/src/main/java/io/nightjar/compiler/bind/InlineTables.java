package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds VALUES. */
final class InlineTables {
  private InlineTables() {}

  static Rows bind(Context context, Relation.InlineTable table) {
    ExpressionBinder binder = ExpressionBinder.scalar(context, "VALUES", List.of());
    List<Expression> first = cells(table.rows().get(0));
    List<List<Expr>> rows = Lists.map(table.rows(), row -> row(binder, row, first.size()));
    List<Attribute> columns = new ArrayList<>();
    for (Expression cell : first) {
      int index = columns.size();
      DataType type =
          typeOf(context, cell.position(), index, Lists.map(rows, row -> row.get(index).type()));
      String name =
          cell instanceof Expression.Aliased aliased
              ? aliased.name()
              : Members.positionalName(index);
      columns.add(Attribute.of(name, context.symbols().fresh(type)));
    }
    for (int i = 0; i < rows.size(); i++) {
      widen(context, cells(table.rows().get(i)), rows.get(i), columns);
    }
    return new Rows(plan(Attribute.columns(columns), rows), columns);
  }

  /** Text beside another type is refused, as by Spark: widening would turn '007' into 7. */
  private static DataType typeOf(
      Context context, Position position, int index, List<DataType> types) {
    String column = "Column " + (index + 1) + " of VALUES";
    DataType common = context.commonType(position, column, types);
    if (types.contains(DataType.STRING) && !common.equals(DataType.STRING)) {
      throw new SqlException(
          position, column + " mixes the types STRING and " + common + ": write them as one type");
    }
    return common;
  }

  private static List<Expression> cells(Expression row) {
    if (row instanceof Expression.FunctionCall call && call.name().equals("struct")) {
      return call.arguments();
    }
    return row instanceof Expression.Row several ? several.members() : List.of(row);
  }

  private static List<Expr> row(ExpressionBinder binder, Expression row, int width) {
    List<Expression> cells = cells(row);
    if (cells.size() != width) {
      throw new SqlException(
          row.position(),
          "This row of VALUES has %d values, but the first has %d".formatted(cells.size(), width));
    }
    return Lists.map(cells, binder::bind);
  }

  private static void widen(
      Context context, List<Expression> cells, List<Expr> row, List<Attribute> columns) {
    for (int i = 0; i < row.size(); i++) {
      Position position = cells.get(i).position();
      Expr value = context.cast(position, row.get(i), columns.get(i).type());
      row.set(i, Exprs.isConstant(value) ? context.fold(position, value) : value);
    }
  }

  private static Plan plan(List<Expr.Column> columns, List<List<Expr>> rows) {
    if (!rows.stream().flatMap(List::stream).allMatch(Expr.Literal.class::isInstance)) {
      return Plan.oneRow().expand(columns, rows);
    }
    List<List<@Nullable Object>> boxed = new ArrayList<>(rows.size());
    for (List<Expr> row : rows) {
      List<@Nullable Object> values = new ArrayList<>(row.size());
      row.forEach(cell -> values.add(((Expr.Literal) cell).value()));
      boxed.add(values);
    }
    return Plan.source(columns, algebra -> algebra.values(Exprs.types(columns), boxed));
  }
}

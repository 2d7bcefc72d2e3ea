package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds the queries that stand inside expressions. */
final class SubqueryBinder {
  private final Context context;
  private final Border border;
  private final Rows rows;

  private SubqueryBinder(ExpressionBinder enclosing, Query query) {
    if (!enclosing.variables().isEmpty()) {
      throw SqlException.unsupported(query.position(), "A subquery inside a lambda");
    }
    context = enclosing.context();
    border = new Border(enclosing);
    rows = QueryBinder.rows(context.inside(border), query);
  }

  static Expr scalar(ExpressionBinder enclosing, Expression.ScalarQuery scalar) {
    SubqueryBinder subquery = new SubqueryBinder(enclosing, scalar.query());
    List<Attribute> columns = subquery.rows.visible();
    if (columns.size() != 1) {
      throw new SqlException(
          scalar.position(),
          "A subquery used as a value must give one column, not " + columns.size());
    }
    return subquery.use(
        Subquery.Use.SCALAR, subquery.rows.exact(), List.of(), columns.get(0).type());
  }

  static Expr exists(ExpressionBinder enclosing, Expression.Exists exists) {
    SubqueryBinder subquery = new SubqueryBinder(enclosing, exists.query());
    return subquery.use(Subquery.Use.EXISTS, subquery.rows.exact(), List.of(), DataType.BOOLEAN);
  }

  static Expr in(ExpressionBinder enclosing, Expression.InQuery in) {
    Context context = enclosing.context();
    Position position = in.position();
    SubqueryBinder subquery = new SubqueryBinder(enclosing, in.query());
    List<Attribute> columns = subquery.rows.visible();
    List<Expr> values =
        in.value() instanceof Expression.Row row
            ? Lists.map(row.members(), enclosing::bind)
            : List.of(enclosing.bind(in.value()));
    if (values.size() != columns.size()) {
      throw new SqlException(
          position,
          "IN has %d values on its left, but its subquery gives %d columns"
              .formatted(values.size(), columns.size()));
    }
    List<Expr> sought = new ArrayList<>();
    List<Expr> candidates = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      DataType type =
          context.commonType(position, "IN", List.of(values.get(i).type(), columns.get(i).type()));
      OrderKey.requireComparable(position, "look for", type);
      Expr value = values.get(i);
      sought.add(
          value instanceof Expr.Literal literal && literal.value() == null
              ? new Expr.Literal(null, type)
              : context.cast(position, value, type));
      candidates.add(context.cast(position, columns.get(i).column(), type));
    }
    Plan plan = subquery.rows.plan().project(context.symbols(), candidates);
    return subquery.use(Subquery.Use.IN, plan, sought, DataType.BOOLEAN);
  }

  /**
   * Reads {@code (x IN (query)) = false} as {@code x NOT IN (query)}, and the like. IN is false
   * where the standard has it NULL, so comparing its value would make that true.
   */
  static Optional<Expression> withoutComparison(Expression.Binary comparison) {
    boolean equal = comparison.operator().equals(Forms.EQUAL);
    boolean constantFirst = comparison.left() instanceof Expression.Constant;
    Expression test = constantFirst ? comparison.right() : comparison.left();
    if (!(equal || comparison.operator().equals(Forms.NOT_EQUAL))
        || !isMembership(test)
        || !((constantFirst ? comparison.left() : comparison.right())
            instanceof Expression.Constant truth)
        || !truth.value().type().equals(DataType.BOOLEAN)) {
      return Optional.empty();
    }
    return Optional.of(
        equal == truth.value().equals(Expr.Literal.TRUE)
            ? test
            : new Expression.Unary(comparison.position(), Forms.NOT, test));
  }

  private static boolean isMembership(Expression test) {
    return test instanceof Expression.InQuery
        || (test instanceof Expression.Unary unary
            && unary.operator().equals(Forms.NOT)
            && isMembership(unary.operand()));
  }

  private Expr use(Subquery.Use use, Plan plan, List<Expr> sought, DataType type) {
    List<Expr> arguments = new ArrayList<>();
    arguments.add(context.symbols().register(new Subquery(use, plan, border.parameters()), type));
    arguments.addAll(border.arguments());
    arguments.addAll(sought);
    return new Expr.Call(Subquery.CALL, arguments, type);
  }
}

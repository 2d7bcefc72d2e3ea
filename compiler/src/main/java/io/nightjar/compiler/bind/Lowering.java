package io.nightjar.compiler.bind;

import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.Correlation;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/**
 * Turns plans into algebra, and their expressions' symbols into positions.
 *
 * @param parameters what each value of an enclosing query is in the algebra
 */
record Lowering(Algebra algebra, Symbols symbols, Map<Expr.Column, Expr> parameters) {

  /** Lowers the expressions of one operator, given the columns of its input. */
  UnaryOperator<Expr> over(List<Expr.Column> input) {
    return new Input(input)::lower;
  }

  /** The lowering of a subquery, whose parameters are values computed from an input row. */
  Lowering inside(Correlation row, List<Expr.Column> names, List<Expr> values) {
    Map<Expr.Column, Expr> inner = new HashMap<>(parameters);
    for (int i = 0; i < names.size(); i++) {
      inner.put(
          names.get(i),
          Exprs.transform(
              values.get(i),
              part ->
                  part instanceof Expr.Column column
                      ? algebra.outerColumn(row, column.index(), column.type())
                      : part));
    }
    return new Lowering(algebra, symbols, inner);
  }

  private final class Input {
    private final Map<Expr.Column, Integer> positions = new HashMap<>();
    private final Map<Expr, Expr> subqueries = new HashMap<>();

    Input(List<Expr.Column> columns) {
      for (int i = 0; i < columns.size(); i++) {
        positions.putIfAbsent(columns.get(i), i);
      }
    }

    Expr lower(Expr value) {
      if (value instanceof Expr.Column column) {
        Integer position = positions.get(column);
        return position != null
            ? new Expr.Column(position, column.type())
            : Objects.requireNonNull(parameters.get(column), "a column is out of reach");
      }
      if (!Exprs.isCall(value, Subquery.CALL)) {
        return Exprs.mapChildren(value, this::lower);
      }
      Expr lowered = subqueries.get(value);
      if (lowered == null) {
        lowered = subquery(Exprs.children(value));
        subqueries.put(value, lowered);
      }
      return lowered;
    }

    private Expr subquery(List<Expr> arguments) {
      Subquery subquery = symbols.subquery(arguments.get(0));
      List<Expr> values = Lists.map(arguments.subList(1, arguments.size()), this::lower);
      Correlation row = algebra.newCorrelation();
      RelNode rows = subquery.plan().lower(inside(row, subquery.parameters(), values));
      return switch (subquery.use()) {
        case SCALAR -> algebra.scalarSubquery(rows, row);
        case EXISTS -> algebra.exists(rows, row);
        case IN ->
            algebra.in(values.subList(subquery.parameters().size(), values.size()), rows, row);
      };
    }
  }
}

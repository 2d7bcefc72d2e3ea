package io.nightjar.compiler.bind;

import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.Correlation;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/**
 * Turns plans into algebra, and their expressions' symbols into positions.
 *
 * @param parameters what each value of an enclosing query is in the algebra
 */
record Lowering(Algebra algebra, Symbols symbols, Map<Expr.Column, Expr> parameters) {

  private static final Set<String> CONNECTIVES = Set.of(Forms.AND, Forms.OR, Forms.NOT);

  /** Lowers the expressions of one operator, given the columns of its input. */
  UnaryOperator<Expr> over(List<Expr.Column> input) {
    return new Input(input, false)::lower;
  }

  /** Lowers the condition of a filter, for which NULL is as good as FALSE. */
  Expr condition(List<Expr.Column> input, Expr condition) {
    return condition(input, condition, JoinRelType.INNER);
  }

  /** Lowers a join's condition. Only in an outer join's can Spark's IN of a subquery be NULL. */
  Expr condition(List<Expr.Column> input, Expr condition, JoinRelType type) {
    return new Input(input, type.isOuterJoin()).truth(condition, false, UnaryOperator.identity());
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

    private final boolean inCanBeNull;

    Input(List<Expr.Column> columns, boolean inCanBeNull) {
      this.inCanBeNull = inCanBeNull;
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
      if (!inCanBeNull && decidedByIn(value)) {
        return truth(value, false, Input::falseIfNull);
      }
      return Exprs.isCall(value, Subquery.CALL)
          ? placeholder(value)
          : Exprs.mapChildren(value, this::lower);
    }

    /**
     * Moves each NOT down to the IN subqueries, and hands those to {@code finish}. In Spark neither
     * IN nor NOT IN of a subquery is ever NULL, although SQL says that both may be.
     */
    Expr truth(Expr condition, boolean negated, UnaryOperator<Expr> finish) {
      if (!decidedByIn(condition)) {
        return not(negated, lower(condition));
      }
      List<Expr> operands = Exprs.children(condition);
      if (Exprs.isCall(condition, Subquery.CALL)) {
        return finish.apply(not(negated, placeholder(condition)));
      } else if (Exprs.isCall(condition, Forms.NOT)) {
        return truth(operands.get(0), !negated, finish);
      }
      return new Expr.Call(
          Exprs.isCall(condition, Forms.AND) == negated ? Forms.OR : Forms.AND,
          Lists.map(operands, operand -> truth(operand, negated, finish)),
          DataType.BOOLEAN);
    }

    /**
     * Whether this is an IN subquery, or AND, OR or NOT of one. A constant NULL is looked for as
     * SQL says.
     */
    private boolean decidedByIn(Expr value) {
      List<Expr> operands = Exprs.children(value);
      if (Exprs.isCall(value, Subquery.CALL)) {
        return symbols.subquery(operands.get(0)).use() == Subquery.Use.IN
            && !(Lists.last(operands) instanceof Expr.Literal sought && sought.value() == null);
      }
      return value instanceof Expr.Call call
          && CONNECTIVES.contains(call.function())
          && operands.stream().anyMatch(this::decidedByIn);
    }

    private static Expr not(boolean negated, Expr condition) {
      return negated ? new Expr.Call(Forms.NOT, List.of(condition), DataType.BOOLEAN) : condition;
    }

    private static Expr falseIfNull(Expr condition) {
      return new Expr.Call(
          Forms.COALESCE, List.of(condition, Expr.Literal.FALSE), DataType.BOOLEAN);
    }

    private Expr placeholder(Expr value) {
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

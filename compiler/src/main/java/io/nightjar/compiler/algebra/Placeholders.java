package io.nightjar.compiler.algebra;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.Util;

/** The calls that stand for outer references and subqueries until joins replace them. */
final class Placeholders {
  private static final String OUTER = "$outer";
  private static final String SUBQUERY = "$subquery";

  private Placeholders() {}

  static Expr outer(Correlation correlation, int column, DataType type) {
    return new Expr.Call(
        OUTER, List.of(Expr.Literal.ofInt(correlation.id()), Expr.Literal.ofInt(column)), type);
  }

  /** The subquery with a number, and the values that IN looks for. */
  static Expr subquery(int number, List<Expr> values, DataType type) {
    return new Expr.Call(
        SUBQUERY,
        Stream.concat(Stream.of(Expr.Literal.ofInt(number)), values.stream()).toList(),
        type);
  }

  static boolean isPlaceholder(RexNode expression) {
    return isSubquery(expression) || Scalars.function(expression).equals(OUTER);
  }

  static boolean isSubquery(RexNode expression) {
    return Scalars.function(expression).equals(SUBQUERY);
  }

  static boolean isOuter(RexNode expression, Correlation correlation) {
    return Scalars.function(expression).equals(OUTER) && number(expression, 0) == correlation.id();
  }

  static int subqueryNumber(RexNode subquery) {
    return number(subquery, 0);
  }

  static List<RexNode> subqueryValues(RexNode subquery) {
    return Util.skip(Scalars.operands(subquery));
  }

  static int outerColumn(RexNode outer) {
    return number(outer, 1);
  }

  /** Replaces the references to one correlation, given each one's column and type. */
  static RexShuttle replacingOuter(
      Correlation correlation, BiFunction<Integer, DataType, RexNode> replacement) {
    return new RexShuttle() {
      @Override
      public RexNode visitCall(RexCall call) {
        return isOuter(call, correlation)
            ? replacement.apply(outerColumn(call), SqlType.typeOf(call))
            : super.visitCall(call);
      }
    };
  }

  private static int number(RexNode call, int operand) {
    Expr.Literal literal = requireNonNull(Scalars.literal(Scalars.operands(call).get(operand)));
    return ((Long) requireNonNull(literal.value())).intValue();
  }
}

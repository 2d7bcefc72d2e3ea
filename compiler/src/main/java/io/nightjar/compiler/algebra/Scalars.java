package io.nightjar.compiler.algebra;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Builds Calcite's row expressions and converts them to and from {@link Expr}s.
 *
 * <p>Calcite's own operators stand only for logic and comparison, where its meaning is Spark's.
 */
public final class Scalars {
  static final RexBuilder BUILDER =
      new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT));
  public static final RexNode TRUE = constant(Expr.Literal.TRUE);
  public static final RexNode FALSE = constant(Expr.Literal.FALSE);

  private static final BiMap<String, SqlOperator> STANDARD =
      ImmutableBiMap.<String, SqlOperator>builder()
          .put(Forms.AND, SqlStdOperatorTable.AND)
          .put(Forms.OR, SqlStdOperatorTable.OR)
          .put(Forms.NOT, SqlStdOperatorTable.NOT)
          .put(Forms.EQUAL, SqlStdOperatorTable.EQUALS)
          .put(Forms.NOT_EQUAL, SqlStdOperatorTable.NOT_EQUALS)
          .put(Forms.LESS, SqlStdOperatorTable.LESS_THAN)
          .put(Forms.LESS_OR_EQUAL, SqlStdOperatorTable.LESS_THAN_OR_EQUAL)
          .put(Forms.GREATER, SqlStdOperatorTable.GREATER_THAN)
          .put(Forms.GREATER_OR_EQUAL, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL)
          .put(Forms.NULL_SAFE_EQUAL, SqlStdOperatorTable.IS_NOT_DISTINCT_FROM)
          .put(Forms.IS_NULL, SqlStdOperatorTable.IS_NULL)
          .put(Forms.IS_NOT_NULL, SqlStdOperatorTable.IS_NOT_NULL)
          .buildOrThrow();

  private record LambdaHead(List<Expr.Parameter> parameters) {}

  private Scalars() {}

  public static RexNode toRex(Expr expression) {
    if (expression instanceof Expr.Column column) {
      return column(column.index(), column.type());
    }
    if (expression instanceof Expr.Call call) {
      return call(
          call.function(), call.type(), call.arguments().stream().map(Scalars::toRex).toList());
    }
    if (expression instanceof Expr.Lambda lambda) {
      return opaque(
          new LambdaHead(lambda.parameters()), lambda.type(), List.of(toRex(lambda.body())));
    }
    return opaque(expression, expression.type(), List.of());
  }

  public static Expr toExpr(RexNode expression) {
    DataType type = SqlType.typeOf(expression);
    if (expression instanceof RexInputRef column) {
      return new Expr.Column(column.getIndex(), type);
    }
    Expr.Literal literal = literal(expression);
    if (literal != null) {
      return literal;
    }
    List<Expr> arguments = operands(expression).stream().map(Scalars::toExpr).toList();
    Object meaning = meaning(expression);
    if (meaning instanceof LambdaHead head) {
      return new Expr.Lambda(head.parameters(), arguments.get(0));
    }
    return meaning instanceof Expr leaf
        ? leaf
        : new Expr.Call((String) requireNonNull(meaning), arguments, type);
  }

  public static RexNode column(int index, DataType type) {
    return new RexInputRef(index, SqlType.of(type));
  }

  public static RexNode column(RelNode relation, int index) {
    return RexInputRef.of(index, relation.getRowType());
  }

  /** References to a relation's columns, in a list that may be changed. */
  public static List<RexNode> columns(RelNode relation) {
    List<RexNode> columns = new ArrayList<>();
    for (int index = 0; index < relation.getRowType().getFieldCount(); index++) {
      columns.add(column(relation, index));
    }
    return columns;
  }

  public static RexNode constant(Expr.Literal literal) {
    return opaque(literal, literal.type(), List.of());
  }

  public static RexNode nullOf(DataType type) {
    return constant(new Expr.Literal(null, type));
  }

  public static RexNode call(String function, DataType type, List<RexNode> operands) {
    SqlOperator standard = STANDARD.get(function);
    return standard == null
        ? opaque(function, type, operands)
        : BUILDER.makeCall(SqlType.of(type), standard, RexUtil.flatten(operands, standard));
  }

  public static RexNode condition(String function, RexNode... operands) {
    return call(function, DataType.BOOLEAN, List.of(operands));
  }

  public static RexNode and(List<RexNode> conditions) {
    return connect(Forms.AND, conditions, TRUE);
  }

  public static RexNode or(List<RexNode> conditions) {
    return connect(Forms.OR, conditions, FALSE);
  }

  /** The conditions that must all hold, in the order written, in a list that may be changed. */
  public static List<RexNode> conjuncts(RexNode condition) {
    List<RexNode> conjuncts = new ArrayList<>(RelOptUtil.conjunctions(condition));
    conjuncts.removeIf(TRUE::equals);
    return conjuncts;
  }

  /** The conjuncts of a condition, once what all alternatives of an OR share is taken out. */
  public static List<RexNode> factors(RexNode condition) {
    if (!condition.isA(SqlKind.OR) || !RexUtil.isDeterministic(condition)) {
      return List.of(condition);
    }
    List<List<RexNode>> alternatives =
        operands(condition).stream().map(Scalars::conjuncts).toList();
    List<RexNode> shared = new ArrayList<>(alternatives.get(0));
    shared.removeIf(factor -> !cannotFail(factor));
    alternatives.forEach(shared::retainAll);
    alternatives.forEach(alternative -> alternative.removeAll(shared));
    if (alternatives.stream().noneMatch(List::isEmpty)) {
      shared.add(or(alternatives.stream().map(Scalars::and).toList()));
    }
    return shared;
  }

  /** Whether no row can make an expression raise an error. */
  public static boolean cannotFail(RexNode expression) {
    return !contains(
        expression,
        part -> {
          String function = function(part);
          boolean widens =
              function.equals(Forms.CAST)
                  && SqlType.typeOf(part).equals(DataType.BIGINT)
                  && SqlType.typeOf(operands(part).get(0)).isIntegral();
          return !(function.isEmpty()
              || STANDARD.containsKey(function)
              || function.equals(Forms.IN)
              || widens
              || Placeholders.isPlaceholder(part));
        });
  }

  public static boolean isEquality(RexNode condition) {
    return condition.isA(SqlKind.EQUALS) || condition.isA(SqlKind.IS_NOT_DISTINCT_FROM);
  }

  /** The constant that an expression is, if it is one. */
  public static Expr.@Nullable Literal literal(RexNode expression) {
    if (expression instanceof RexLiteral truth) {
      return truth.isAlwaysTrue() ? Expr.Literal.TRUE : Expr.Literal.FALSE;
    }
    return meaning(expression) instanceof Expr.Literal literal ? literal : null;
  }

  /** The name of the function that an expression calls, or the empty string. */
  public static String function(RexNode expression) {
    return meaning(expression) instanceof String function ? function : "";
  }

  public static List<RexNode> operands(RexNode expression) {
    return expression instanceof RexCall call ? call.getOperands() : List.of();
  }

  public static ImmutableBitSet columnsUsed(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression);
  }

  public static ImmutableBitSet columnsUsed(List<RexNode> expressions) {
    return RelOptUtil.InputFinder.bits(expressions, null);
  }

  /** Puts other expressions in the place of the columns. */
  public static RexNode substitute(RexNode expression, Function<RexInputRef, RexNode> replacement) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef column) {
            return replacement.apply(column);
          }
        });
  }

  /** The expression over a projection's input, given the one over its output. */
  public static RexNode inline(RexNode expression, List<RexNode> projection) {
    return substitute(expression, column -> projection.get(column.getIndex()));
  }

  public static RexNode remap(RexNode expression, IntUnaryOperator newIndex) {
    return substitute(
        expression,
        column -> new RexInputRef(newIndex.applyAsInt(column.getIndex()), column.getType()));
  }

  public static List<RexNode> remap(List<RexNode> expressions, IntUnaryOperator newIndex) {
    return expressions.stream().map(expression -> remap(expression, newIndex)).toList();
  }

  /** Whether the expression, or any part of it, passes a test. */
  public static boolean contains(RexNode expression, Predicate<RexNode> test) {
    if (test.test(expression)) {
      return true;
    }
    for (RexNode operand : operands(expression)) {
      if (contains(operand, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the expression is a lambda or reads the parameter of one. */
  static boolean isLambdaPart(RexNode expression) {
    Object meaning = meaning(expression);
    return meaning instanceof LambdaHead || meaning instanceof Expr.Parameter;
  }

  private static RexNode connect(String connective, List<RexNode> conditions, RexNode neutral) {
    List<RexNode> kept =
        conditions.stream().filter(condition -> !condition.equals(neutral)).toList();
    return kept.size() > 1
        ? call(connective, DataType.BOOLEAN, kept)
        : kept.isEmpty() ? neutral : kept.get(0);
  }

  private static RexNode opaque(Object meaning, DataType type, List<RexNode> operands) {
    return BUILDER.makeCall(SqlType.of(type), new OpaqueOperator(meaning), operands);
  }

  private static @Nullable Object meaning(RexNode expression) {
    if (!(expression instanceof RexCall call)) {
      return null;
    }
    return call.getOperator() instanceof OpaqueOperator opaque
        ? opaque.meaning()
        : STANDARD.inverse().get(call.getOperator());
  }
}

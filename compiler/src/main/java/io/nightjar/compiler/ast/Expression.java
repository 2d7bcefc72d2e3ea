package io.nightjar.compiler.ast;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar expression as it was written. Parentheses leave no trace. */
public sealed interface Expression {
  Position position();

  /** NULL, a boolean, a number with its sign, a string or bytes. */
  record Constant(Position position, Expr.Literal value) implements Expression {}

  /** {@code DATE '2026-03-01'} and the timestamp types, whose value depends on the session. */
  record TypedConstant(Position position, DataType type, String text) implements Expression {}

  /**
   * {@code INTERVAL 1 DAY 2 HOURS}, {@code INTERVAL '1-2' YEAR TO MONTH}, {@code INTERVAL '1 day'}.
   */
  record Interval(Position position, List<IntervalPart> parts) implements Expression {}

  /**
   * One amount of an interval.
   *
   * @param value a number or the content of a string, after any sign written before it
   * @param unit as written, or null if the units are inside the string
   * @param lastUnit the unit after TO
   */
  record IntervalPart(String value, @Nullable String unit, @Nullable String lastUnit) {}

  /** {@code :name}. */
  record NamedParameter(Position position, String name) implements Expression {}

  /** {@code a.b.c}: a column, perhaps qualified, perhaps followed by struct members. */
  record Name(Position position, List<String> parts) implements Expression {}

  /** {@code base.member}, where the base is not a name. */
  record Member(Position position, Expression base, String member) implements Expression {}

  /** {@code base[index]}. */
  record Subscript(Position position, Expression base, Expression index) implements Expression {}

  /** {@code *} or {@code qualifier.*}, as a select item or an argument. */
  record Star(Position position, List<String> qualifier, List<Name> except) implements Expression {}

  /** {@code value AS name}, inside {@code struct(...)} or a row. */
  record Aliased(Position position, Expression value, String name) implements Expression {}

  /** {@code (a, b)}. */
  record Row(Position position, List<Expression> members) implements Expression {}

  /** One of {@code + - ~ not}. */
  record Unary(Position position, String operator, Expression operand) implements Expression {}

  /** One of {@code + - * / % div || & | ^ << >> >>> = <> < <= > >= <=>}. */
  record Binary(Position position, String operator, Expression left, Expression right)
      implements Expression {}

  /** A whole chain of {@code and}, or of {@code or}. */
  record Logical(Position position, String operator, List<Expression> operands)
      implements Expression {}

  /** {@code IS NULL} and the like. */
  record Is(Position position, Expression value, Truth truth, boolean negated)
      implements Expression {}

  /** What follows IS. */
  enum Truth {
    NULL,
    TRUE,
    FALSE,
    UNKNOWN
  }

  /** {@code value BETWEEN low AND high}. */
  record Between(Position position, Expression value, Expression low, Expression high)
      implements Expression {}

  /** {@code value IN (a, b)}. */
  record InList(Position position, Expression value, List<Expression> candidates)
      implements Expression {}

  /** {@code value IN (query)}, where a {@link Row} matches several columns. */
  record InQuery(Position position, Expression value, Query query) implements Expression {}

  /** {@code EXISTS (query)}. */
  record Exists(Position position, Query query) implements Expression {}

  /** A query that stands for its one value. */
  record ScalarQuery(Position position, Query query) implements Expression {}

  /** {@code CASE [operand] WHEN ... [ELSE otherwise] END}. */
  record Case(
      Position position,
      @Nullable Expression operand,
      List<When> branches,
      @Nullable Expression otherwise)
      implements Expression {}

  /** One branch of a CASE. */
  record When(Expression condition, Expression result) {}

  /** {@code CAST}, {@code ::} or, if lenient, {@code TRY_CAST}. */
  record Cast(Position position, Expression value, DataType type, boolean lenient)
      implements Expression {}

  /** {@code (x, y) -> body}. */
  record LambdaFunction(Position position, List<String> parameters, Expression body)
      implements Expression {}

  /**
   * A call of any kind of function, and any syntax that stands for one, such as LIKE or EXTRACT.
   *
   * @param name in lower case
   * @param withinGroup the order of {@code WITHIN GROUP (ORDER BY ...)}
   */
  record FunctionCall(
      Position position,
      String name,
      List<Expression> arguments,
      boolean distinct,
      List<SortItem> withinGroup,
      @Nullable Expression filter,
      boolean ignoreNulls,
      @Nullable WindowSpec over)
      implements Expression {
    /** A call with nothing but arguments. */
    public static FunctionCall of(Position position, String name, List<Expression> arguments) {
      return new FunctionCall(position, name, arguments, false, List.of(), null, false, null);
    }
  }
}

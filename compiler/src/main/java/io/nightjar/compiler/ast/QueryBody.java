package io.nightjar.compiler.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that gives rows: a {@link Query} in parentheses, or one of the forms here. */
public sealed interface QueryBody permits Query, QueryBody.Select, QueryBody.SetOperation {
  Position position();

  /**
   * One SELECT. {@code TABLE t}, {@code FROM t} and a bare {@code VALUES} are {@link #all} of a
   * relation.
   *
   * @param windows the WINDOW clause
   * @param layout what a hint asks for
   */
  record Select(
      Position position,
      boolean distinct,
      List<SelectItem> items,
      @Nullable Relation from,
      @Nullable Expression where,
      @Nullable GroupBy groupBy,
      @Nullable Expression having,
      List<NamedWindow> windows,
      @Nullable Expression qualify,
      Layout layout)
      implements QueryBody {
    /** {@code SELECT * FROM relation}. */
    public static Select all(Relation from) {
      Position position = from.position();
      SelectItem star =
          new SelectItem(new Expression.Star(position, List.of(), List.of()), List.of());
      return new Select(
          position, false, List.of(star), from, null, null, null, List.of(), null, Layout.ANY);
    }
  }

  /** An expression with no alias, one, or several: {@code explode(m) AS (k, v)}. */
  record SelectItem(Expression value, List<String> aliases) {}

  /** {@code WINDOW name AS (spec)}. */
  record NamedWindow(String name, WindowSpec spec) {}

  /** A chain of set operators, applied from left to right. A chain of INTERSECTs is one operand. */
  record SetOperation(Position position, QueryBody first, List<SetStep> steps)
      implements QueryBody {}

  /** One operator of a chain, with its right operand. */
  record SetStep(Position position, SetOperator operator, boolean all, QueryBody operand) {}

  /** MINUS is EXCEPT. */
  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }
}

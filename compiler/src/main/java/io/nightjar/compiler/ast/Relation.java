package io.nightjar.compiler.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that stands in a FROM clause. */
public sealed interface Relation {
  Position position();

  /** A common table, a table, a view, or files: {@code parquet.`/data`} has two parts. */
  record Named(Position position, List<String> name) implements Relation {}

  /** A query in parentheses. */
  record Derived(Position position, Query query) implements Relation {}

  /** {@code VALUES}. A row of several columns is an {@link Expression.Row}. */
  record InlineTable(Position position, List<Expression> rows) implements Relation {}

  /** {@code range(10)} or a generator such as {@code explode(a)}. The name is in lower case. */
  record TableFunction(Position position, String name, List<Expression> arguments)
      implements Relation {}

  /** {@code input AS name (columns)}. */
  record Alias(Position position, Relation input, String name, List<String> columns)
      implements Relation {}

  /** A join. A comma is a CROSS join. It has a condition, USING columns, NATURAL, or none. */
  record Joined(
      Position position,
      JoinKind kind,
      Relation left,
      Relation right,
      boolean lateral,
      boolean natural,
      List<String> using,
      @Nullable Expression condition)
      implements Relation {}

  /** SEMI and ANTI keep the left side's rows. */
  enum JoinKind {
    CROSS,
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI
  }

  /** {@code input LATERAL VIEW [OUTER] generator alias AS columns}. */
  record LateralView(
      Position position,
      Relation input,
      boolean outer,
      Expression.FunctionCall generator,
      @Nullable String alias,
      List<String> columns)
      implements Relation {}

  /**
   * {@code input PIVOT (aggregates FOR columns IN (values))}. With several columns each value is an
   * {@link Expression.Row}.
   */
  record Pivot(
      Position position,
      Relation input,
      List<QueryBody.SelectItem> aggregates,
      List<Expression.Name> columns,
      List<QueryBody.SelectItem> values)
      implements Relation {}

  /** {@code input UNPIVOT [INCLUDE NULLS] (valueColumns FOR nameColumn IN (groups))}. */
  record Unpivot(
      Position position,
      Relation input,
      boolean includeNulls,
      List<String> valueColumns,
      String nameColumn,
      List<UnpivotGroup> groups)
      implements Relation {}

  /** The columns that become one row of an UNPIVOT. */
  record UnpivotGroup(List<Expression.Name> columns, @Nullable String alias) {}

  /** {@code TABLESAMPLE (n PERCENT)} or {@code (BUCKET x OUT OF y)}, as a fraction of the rows. */
  record SampleFraction(Position position, Relation input, double fraction, @Nullable Long seed)
      implements Relation {}

  /** {@code TABLESAMPLE (n ROWS)}. */
  record SampleRows(Position position, Relation input, Expression count) implements Relation {}

  /** The FROM clause of a SELECT that calls {@code input_file_name()}. */
  record WithFileNames(Position position, Relation input) implements Relation {
    public static final String FUNCTION = "input_file_name";
  }

  /** A relation that a hint wants broadcast when it is joined, or else shuffled. */
  record Hinted(Position position, Relation input, boolean broadcast) implements Relation {}
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.SortRel;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Layout;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves the names and types of a query as Spark does, and builds its algebra. */
public final class QueryBinder {
  private QueryBinder() {}

  /**
   * Binds a query.
   *
   * @throws SqlException if it is wrong, or uses something that is not supported
   */
  public static BoundQuery bind(Query query, Environment environment, Algebra algebra) {
    Context context = Context.of(environment);
    return SqlException.at(
        query.position(),
        () -> {
          Rows rows = rows(context, query, true);
          return new BoundQuery(
              rows.plan().lower(new Lowering(algebra, context.symbols(), Map.of())),
              Lists.map(rows.visible(), column -> new Field(column.name(), column.type())),
              Lists.map(rows.visible(), column -> context.symbols().charLength(column.column())));
        });
  }

  /** The value of an expression that stands outside any query. */
  public static Expr.Literal constant(Expression expression, Environment environment) {
    return ExpressionBinder.scalar(Context.of(environment), "this clause", List.of())
        .constant(expression);
  }

  static Rows rows(Context enclosing, Query query) {
    return rows(enclosing, query, false);
  }

  /** Only the outermost query's layout decides how the result is split. */
  private static Rows rows(Context enclosing, Query query, boolean outermost) {
    Context context = withCommonTables(enclosing, query.with());
    Rows rows =
        limit(
            context,
            ordered(context, query, outermost && query.limit() == null && query.offset() == null),
            query);
    return rows.withPlan(rows.exact());
  }

  private static boolean isArranged(Query query) {
    return !query.orderBy().isEmpty()
        || !query.sortBy().isEmpty()
        || !query.distributeBy().isEmpty();
  }

  private static Rows ordered(Context context, Query query, boolean outermost) {
    if (query.body() instanceof QueryBody.Select select) {
      return SelectBinder.bind(context, select, query, outermost ? select.layout() : Layout.ANY);
    }
    if (query.body() instanceof Query inner
        && !isArranged(inner)
        && inner.limit() == null
        && inner.offset() == null) {
      // Parentheses alone do not hide a SELECT's input from the ordering after them.
      Query merged =
          new Query(
              inner.position(),
              inner.with(),
              inner.body(),
              query.orderBy(),
              query.distributeBy(),
              query.sortBy(),
              null,
              null);
      return rows(context, merged, outermost);
    }
    Rows rows =
        query.body() instanceof QueryBody.SetOperation operation
            ? SetOperations.bind(context, operation)
            : rows(context, (Query) query.body(), outermost && !isArranged(query));
    return isArranged(query) ? SelectBinder.arrange(context, rows, query) : rows;
  }

  private static Context withCommonTables(Context enclosing, List<Query.CommonTable> tables) {
    Context context = enclosing;
    Set<String> names = new HashSet<>();
    for (Query.CommonTable table : tables) {
      if (!names.add(Scope.fold(table.name()))) {
        throw new SqlException(
            table.position(), "WITH defines `" + table.name() + "` twice: rename one of them");
      }
      Context visible =
          table.recursive() ? context.withCommonTable(table.name(), Optional.empty()) : context;
      Rows rows =
          rows(visible, table.query())
              .named(table.position(), List.of(table.name()), table.columns());
      Rows shared = context.isCorrelated() ? rows : rows.withPlan(rows.plan().shared());
      context = context.withCommonTable(table.name(), Optional.of(shared));
    }
    return context;
  }

  private static Rows limit(Context context, Rows rows, Query query) {
    if (query.limit() == null && query.offset() == null) {
      return rows;
    }
    long count =
        query.limit() == null ? SortRel.NO_LIMIT : rowCount(context, "LIMIT", query.limit());
    long offset = query.offset() == null ? 0 : rowCount(context, "OFFSET", query.offset());
    return rows.withPlan(rows.plan().limit(offset, count));
  }

  static long rowCount(Context context, String clause, Expression written) {
    long count = ExpressionBinder.scalar(context, clause, List.of()).wholeNumber(written);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw new SqlException(
          written.position(),
          "%s must be from 0 to %d, not %d".formatted(clause, Integer.MAX_VALUE, count));
    }
    return count;
  }
}

package io.nightjar.compiler.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query with the clauses that apply to its whole body. CLUSTER BY is both DISTRIBUTE BY and SORT
 * BY, and LIMIT ALL is no limit.
 */
public record Query(
    Position position,
    List<CommonTable> with,
    QueryBody body,
    List<SortItem> orderBy,
    List<Expression> distributeBy,
    List<SortItem> sortBy,
    @Nullable Expression limit,
    @Nullable Expression offset)
    implements QueryBody {
  /** A query that is only its body. */
  public static Query of(QueryBody body) {
    return new Query(body.position(), List.of(), body, List.of(), List.of(), List.of(), null, null);
  }

  /**
   * One table of a WITH clause.
   *
   * @param recursive whether the clause says RECURSIVE
   */
  public record CommonTable(
      Position position, String name, List<String> columns, Query query, boolean recursive) {}
}

package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import java.util.List;

/**
 * A query inside an expression.
 *
 * <p>It appears there as a {@link #CALL} whose arguments are its handle, the outer value of each
 * parameter, and then for IN the values to look for. Rewrites of the outer query thus reach all
 * that it depends on.
 */
record Subquery(Use use, Plan plan, List<Expr.Column> parameters) {
  static final String CALL = "$subquery";

  /** What is asked of the rows. */
  enum Use {
    SCALAR,
    EXISTS,
    IN
  }
}

package io.nightjar.runtime.expr;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Compiles expressions for one task. */
public final class Evaluators {
  private Evaluators() {}

  public static Evaluator compile(Expr expr, Session session, int taskIndex) {
    return new ExprCompiler(session, taskIndex).value(expr);
  }

  public static Projection compileAll(List<Expr> exprs, Session session, int taskIndex) {
    ExprCompiler compiler = new ExprCompiler(session, taskIndex);
    List<Evaluator> evaluators = new ArrayList<>();
    for (Expr expr : exprs) {
      evaluators.add(compiler.value(expr));
    }
    return new Projection(evaluators);
  }

  public static RowFilter predicate(Expr condition, Session session, int taskIndex) {
    return new RowFilter(new ExprCompiler(session, taskIndex).condition(condition));
  }

  /** The value of an expression that reads no column, or its error. */
  public static Literal fold(Expr expr, Session session) {
    if (expr instanceof Literal literal) {
      return literal;
    }
    return new Literal(
        new ExprCompiler(session, 0).build(expr).evaluate(Batch.of(1)).get(0), expr.type());
  }

  /** Folds a constant expression, unless that fails: the error is due only if a row reaches it. */
  public static Expr foldIfValid(Expr expr, Session session) {
    try {
      return fold(expr, session);
    } catch (UserException postponed) {
      return expr;
    }
  }
}

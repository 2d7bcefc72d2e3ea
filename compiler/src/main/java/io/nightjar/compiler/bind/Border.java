package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The border between a subquery and the query around it, across which values pass as parameters.
 */
final class Border {
  private final ExpressionBinder enclosing;
  private final List<Expr> arguments = new ArrayList<>();
  private final List<Expr.Column> parameters = new ArrayList<>();

  Border(ExpressionBinder enclosing) {
    this.enclosing = enclosing;
  }

  ExpressionBinder enclosing() {
    return enclosing;
  }

  /** The parameter by which the subquery knows a value of the enclosing query. */
  Expr.Column pass(Expr argument) {
    int known = arguments.indexOf(argument);
    if (known >= 0) {
      return parameters.get(known);
    }
    arguments.add(argument);
    parameters.add(enclosing.context().symbols().copyOf(argument));
    return Lists.last(parameters);
  }

  /** Drops the parameters after the first so many, which turned out not to be needed. */
  void truncate(int count) {
    arguments.subList(count, arguments.size()).clear();
    parameters.subList(count, parameters.size()).clear();
  }

  List<Expr> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  List<Expr.Column> parameters() {
    return Collections.unmodifiableList(parameters);
  }
}

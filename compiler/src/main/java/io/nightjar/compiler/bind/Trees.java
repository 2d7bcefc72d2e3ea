package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Searches and rewrites bound expressions. */
final class Trees {
  private Trees() {}

  /** Every use of a column, from left to right. */
  static List<Expr.Column> columns(Collection<? extends Expr> values) {
    List<Expr.Column> columns = new ArrayList<>();
    for (Expr value : values) {
      Exprs.walk(
          value,
          part -> {
            if (part instanceof Expr.Column column) {
              columns.add(column);
            }
          });
    }
    return columns;
  }

  /**
   * Replaces the largest parts that are keys of the map. Constants stay, because a function may
   * need its argument to be one.
   */
  static Expr replace(Expr value, Map<Expr, ? extends Expr> replacements) {
    Expr replacement = replacements.get(value);
    return replacement != null && !Exprs.isConstant(value)
        ? replacement
        : Exprs.mapChildren(value, child -> replace(child, replacements));
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SortItem;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.function.UnaryOperator;

/** A bound sort key. */
record OrderKey(Expr value, boolean descending, boolean nullsFirst) {
  static OrderKey of(SortItem item, Expr value) {
    requireComparable(item.key().position(), "sort by", value.type());
    return new OrderKey(value, item.descending(), item.nullsFirst());
  }

  /** Refuses a type whose values can be neither sorted nor told equal. */
  static void requireComparable(Position position, String action, DataType type) {
    if (!type.isOrderable()) {
      throw new SqlException(
          position,
          "Cannot %s a value of type %s, because maps cannot be compared: use map_entries"
              .formatted(action, type));
    }
  }

  OrderKey map(UnaryOperator<Expr> rewrite) {
    return new OrderKey(rewrite.apply(value), descending, nullsFirst);
  }
}

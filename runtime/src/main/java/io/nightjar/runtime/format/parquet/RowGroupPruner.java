package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.Field;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** Proves from a footer that no row of a row group meets a condition. */
record RowGroupPruner(Footer footer, RowGroup group, List<Field> columns) {
  boolean mayMatch(Expr condition) {
    if (!(condition instanceof Expr.Call call) || call.arguments().isEmpty()) {
      return true;
    }
    List<Expr> arguments = call.arguments();
    Expr first = arguments.get(0);
    return switch (call.function()) {
      case Forms.AND -> arguments.stream().allMatch(this::mayMatch);
      case Forms.OR -> arguments.stream().anyMatch(this::mayMatch);
      case Forms.IS_NULL -> !(first instanceof Expr.Column column) || bounds(column).nulls() != 0;
      case Forms.IS_NOT_NULL ->
          !(first instanceof Expr.Column column) || bounds(column).nulls() != group.num_rows;
      case Forms.EQUAL, Forms.IN ->
          arguments.stream()
              .skip(1)
              .anyMatch(other -> mayBeLess(first, other, true) && mayBeLess(other, first, true));
      case Forms.LESS -> mayBeLess(first, arguments.get(1), false);
      case Forms.LESS_OR_EQUAL -> mayBeLess(first, arguments.get(1), true);
      case Forms.GREATER -> mayBeLess(arguments.get(1), first, false);
      case Forms.GREATER_OR_EQUAL -> mayBeLess(arguments.get(1), first, true);
      default -> true;
    };
  }

  @SuppressWarnings("unchecked")
  private boolean mayBeLess(Expr left, Expr right, boolean orEqual) {
    // Writers leave NaN out of bounds, and it is the largest value.
    if (left.type().isFloating() || left.type().isNested() || !left.type().equals(right.type())) {
      return true;
    }
    ChunkBounds lower = bounds(left);
    ChunkBounds upper = bounds(right);
    if (lower.nulls() == lower.rows() || upper.nulls() == upper.rows()) {
      return false;
    }
    if (lower.min() == null || upper.max() == null) {
      return true;
    }
    int order = ((Comparable<Object>) lower.min()).compareTo(upper.max());
    return order < 0 || (orEqual && order == 0);
  }

  private ChunkBounds bounds(Expr operand) {
    if (operand instanceof Expr.Column column) {
      return ChunkBounds.of(footer, group, columns.get(column.index()));
    }
    Object value = operand instanceof Expr.Literal literal ? literal.value() : null;
    return new ChunkBounds(group.num_rows, -1, value, value);
  }
}

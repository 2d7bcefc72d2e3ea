package io.nightjar.compiler.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or AS in a WINDOW clause.
 *
 * @param name the named window that this one stands for or builds on
 */
public record WindowSpec(
    Position position,
    @Nullable String name,
    List<Expression> partitionBy,
    List<SortItem> orderBy,
    @Nullable Frame frame) {
  /** ROWS or RANGE. A frame written with one bound ends at the current row. */
  public record Frame(boolean rows, Bound start, Bound end) {}

  /** One end of a frame. Only PRECEDING and FOLLOWING have an offset. */
  public record Bound(BoundKind kind, @Nullable Expression offset) {}

  /** Where a frame ends, from first to last. */
  public enum BoundKind {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }
}

package io.nightjar.runtime.plan;

import java.io.Serializable;
import java.util.List;

/**
 * A ranking, offset or aggregate function over a window.
 *
 * @param function has no state types unless it is an aggregate
 * @param arguments columns of the input
 */
public record WindowCall(AggregateFunction function, List<Integer> arguments, Frame frame)
    implements Serializable {
  /** The rows around the current one that the function sees: counted in rows, or by value. */
  public record Frame(boolean byRows, Bound start, Bound end) implements Serializable {}

  /** One end of a frame. */
  public sealed interface Bound extends Serializable {}

  /** The partition's first row as a start, its last as an end. */
  public record Unbounded() implements Bound {}

  /** So many rows after the current one, or before it if negative. By value, 0 means its peers. */
  public record Offset(long rows) implements Bound {}

  /** The rows whose sort key reaches the value in this column, which has the sort key's type. */
  public record Boundary(int column) implements Bound {}
}

package io.nightjar.stages.graph;

import io.nightjar.runtime.plan.SortKey;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which reducer gets a row. It depends on the row's content alone. */
public sealed interface Routing extends Serializable {
  /** By the hash of some columns; with none, everything goes to the first reducer. */
  record Hash(List<Integer> columns) implements Routing {}

  /**
   * By the hash of one column, apart from a few keys too frequent for one reducer. One side of the
   * join spreads their rows over the reducers; the other copies its rows for them to every reducer.
   *
   * @param hotKeys boxed values
   */
  record Skewed(int column, List<@Nullable Object> hotKeys, boolean spread) implements Routing {}

  /**
   * By ranges of an order, so that the reducers' outputs follow one another.
   *
   * @param sampledStageId the stage whose sample of the sort keys gives the boundaries
   */
  record Range(List<SortKey> order, String sampledStageId) implements Routing {}
}

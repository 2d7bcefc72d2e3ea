package io.nightjar.stages.graph;

import io.nightjar.runtime.plan.SortKey;
import java.io.Serializable;
import java.util.List;

/** Which reducer gets a row. It depends on the row's content alone. */
public sealed interface Routing extends Serializable {
  /** By the hash of some columns; with none, everything goes to the first reducer. */
  record Hash(List<Integer> columns) implements Routing {}

  /**
   * By ranges of an order, so that the reducers' outputs follow one another.
   *
   * @param sampledStageId the stage whose sample of the sort keys gives the boundaries
   */
  record Range(List<SortKey> order, String sampledStageId) implements Routing {}
}

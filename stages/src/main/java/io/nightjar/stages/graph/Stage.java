package io.nightjar.stages.graph;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One MapReduce job, as plain data. Its output is ordered by task, then by row.
 *
 * @param id a fingerprint of the rest, so equal work has an equal id
 * @param reduce absent in a map-only stage, whose maps write to the sink
 */
public record Stage(
    String id, Session session, List<MapWork> maps, @Nullable ReduceWork reduce, Sink sink)
    implements Serializable {
  /**
   * A plan that map tasks run. It has at most one divided source, and at least one task: exactly
   * one if it has no divided source.
   *
   * @param tag the {@link StageSource.Shuffled} input that its rows reach; maps may share one
   */
  public record MapWork(PlanNode plan, int tag, Routing routing) implements Serializable {}

  /** The plan that each of so many reducers runs, even one that was sent no rows. */
  public record ReduceWork(PlanNode plan, int reducers) implements Serializable {}

  public static Stage of(
      Session session, List<MapWork> maps, @Nullable ReduceWork reduce, Sink sink) {
    Stage unnamed = new Stage("", session, List.copyOf(maps), reduce, sink);
    return new Stage(Fingerprint.of(unnamed), session, unnamed.maps, reduce, sink);
  }

  /** The types of the rows that reach the sink. */
  public List<DataType> types() {
    return (reduce == null ? maps.get(0).plan() : reduce.plan()).types();
  }

  /** The stages that must be finished first. */
  public Set<String> inputStageIds() {
    Set<String> ids = new LinkedHashSet<>();
    for (MapWork map : maps) {
      collectInputs(map.plan(), ids);
      if (map.routing() instanceof Routing.Range range) {
        ids.add(range.sampledStageId());
      }
    }
    if (reduce != null) {
      collectInputs(reduce.plan(), ids);
    }
    return ids;
  }

  private static void collectInputs(PlanNode node, Set<String> ids) {
    if (node instanceof PlanNode.Read read
        && read.source() instanceof StageSource.ExchangeScan scan) {
      ids.add(scan.stageId());
    }
    node.inputs().forEach(input -> collectInputs(input, ids));
  }
}

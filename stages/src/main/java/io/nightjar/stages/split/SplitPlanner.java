package io.nightjar.stages.split;

import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.manifest.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Divides a stage's input among map tasks, in the order of its rows.
 *
 * <p>Each task takes a fixed share of what is left, so tasks shrink towards the end: the first are
 * few and large, and the last leave no slot waiting long for another.
 */
public final class SplitPlanner {
  private static final double MAX_TASK_BYTES = 256 << 20;
  private static final int MAX_TASKS = 20_000;
  private static final int SMALLEST_TASKS_PER_SLOT = 8;
  // Opening a file takes about as long as reading this much of it.
  private static final double OPEN_COST_BYTES = 64 << 10;

  private final int slots;
  private final double smallest;
  private final double largest;
  private final List<Split> splits = new ArrayList<>();
  private final List<Piece> pieces = new ArrayList<>();
  private double remaining;
  private double filled;

  private SplitPlanner(double total, int slots, double minTaskBytes) {
    this.slots = slots;
    remaining = total;
    largest = Math.max(Math.max(MAX_TASK_BYTES, minTaskBytes), total / MAX_TASKS);
    smallest = Math.min(largest, Math.max(minTaskBytes, total / slots / SMALLEST_TASKS_PER_SLOT));
  }

  /**
   * The map tasks of a stage.
   *
   * @param minTaskBytes the least input that repays starting a task
   */
  public static List<Split> plan(
      Stage stage, Map<String, Manifest> inputs, int slots, long minTaskBytes) {
    List<List<Extent>> divided = new ArrayList<>();
    for (Stage.MapWork map : stage.maps()) {
      List<Extent> extents = List.of();
      for (StageSource source : sources(map.plan())) {
        if (source.divided()) {
          extents = Extent.of(source, inputs);
        }
      }
      divided.add(extents);
    }
    return plan(divided, slots, minTaskBytes);
  }

  static List<Split> plan(List<List<Extent>> divided, int slots, long minTaskBytes) {
    double total = 0;
    for (List<Extent> extents : divided) {
      for (Extent extent : extents) {
        total += extent.bytes() + OPEN_COST_BYTES;
      }
    }
    SplitPlanner planner = new SplitPlanner(total, slots, (double) minTaskBytes);
    for (int map = 0; map < divided.size(); map++) {
      planner.divide(map, divided.get(map));
    }
    return List.copyOf(planner.splits);
  }

  /** The sources that a plan reads. */
  public static List<StageSource> sources(PlanNode plan) {
    if (plan instanceof PlanNode.Read read) {
      return List.of((StageSource) read.source());
    }
    List<StageSource> sources = new ArrayList<>();
    for (PlanNode input : plan.inputs()) {
      sources.addAll(sources(input));
    }
    return sources;
  }

  private void divide(int map, List<Extent> extents) {
    for (int index = 0; index < extents.size(); index++) {
      Extent extent = extents.get(index);
      long start = 0;
      do {
        if (filled >= target()) {
          endTask(map, extents);
        }
        long length = extent.length() - start;
        double room = target() - filled;
        // A sliver is not left for the next task.
        if (extent.splittable() && (double) length * extent.unitBytes() > room + smallest / 2) {
          length = (long) Math.ceil(Math.max(room, smallest / 2) / extent.unitBytes());
        }
        pieces.add(new Piece(index, start, length));
        filled += (double) length * extent.unitBytes() + (start == 0 ? OPEN_COST_BYTES : 0);
        start += length;
      } while (start < extent.length());
    }
    endTask(map, extents);
  }

  private double target() {
    return Math.min(largest, Math.max(smallest, remaining / (2 * slots)));
  }

  private void endTask(int map, List<Extent> extents) {
    String firstPath = pieces.isEmpty() ? "" : extents.get(pieces.get(0).extent()).path();
    splits.add(new Split(map, List.copyOf(pieces), firstPath, (long) filled));
    pieces.clear();
    remaining -= filled;
    filled = 0;
  }
}

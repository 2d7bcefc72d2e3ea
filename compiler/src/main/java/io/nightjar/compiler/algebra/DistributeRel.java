package io.nightjar.compiler.algebra;

import io.nightjar.runtime.plan.SortKey;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** DISTRIBUTE BY and SORT BY: brings equal keys to one task, then orders each task's rows. */
public final class DistributeRel extends UnaryRel {
  public final List<Integer> keys;

  /** How many tasks; 0 leaves it to the planner, and without keys leaves rows where they are. */
  public final int tasks;

  public final List<SortKey> order;

  public DistributeRel(RelNode input, List<Integer> keys, int tasks, List<SortKey> order) {
    super(input);
    this.keys = keys;
    this.tasks = tasks;
    this.order = order;
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    if (keys.isEmpty() && tasks > 1) {
      // Rows are routed by their content, so without keys all of it counts.
      return ImmutableBitSet.range(Relations.width(input));
    }
    return ImmutableBitSet.of(keys).union(ImmutableBitSet.of(columnsOf(order)));
  }

  @Override
  public DistributeRel over(RelNode newInput, IntUnaryOperator newIndex) {
    return new DistributeRel(newInput, remap(keys, newIndex), tasks, remapOrder(order, newIndex));
  }

  @Override
  public int filterableSource(int column) {
    return column;
  }

  @Override
  public List<Object> settings() {
    return List.of(keys, tasks, order);
  }
}

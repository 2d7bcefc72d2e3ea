package io.nightjar.compiler.algebra;

import io.nightjar.stages.graph.StageSize;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The output of a finished stage, in the place of the relation that the stage computed. */
public final class MeasuredRel extends LeafRel {
  public final String stageId;
  public final StageSize size;

  /** The columns of which the stage kept a sample. */
  public final List<Integer> sampleColumns;

  /** What was computed, for the estimates that a size does not give. */
  public final RelNode origin;

  public MeasuredRel(RelNode origin, String stageId, StageSize size, List<Integer> sampleColumns) {
    super(origin.getCluster(), SqlType.fields(origin));
    this.origin = origin;
    this.stageId = stageId;
    this.size = size;
    this.sampleColumns = sampleColumns;
  }
}

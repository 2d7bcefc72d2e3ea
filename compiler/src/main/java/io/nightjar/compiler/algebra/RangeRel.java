package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** The BIGINTs {@code start + i * step}, for {@code i} below {@code count}. */
public final class RangeRel extends LeafRel {
  public final long start;
  public final long step;
  public final long count;

  RangeRel(RelOptCluster cluster, long start, long step, long count) {
    super(cluster, List.of(new Field("id", DataType.BIGINT)));
    this.start = start;
    this.step = step;
    this.count = count;
  }
}

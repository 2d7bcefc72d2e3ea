package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;

/** A relation without inputs. */
public abstract class LeafRel extends AbstractRelNode {
  LeafRel(RelOptCluster cluster, List<Field> fields) {
    super(cluster, cluster.traitSet());
    rowType = SqlType.row(fields);
  }
}

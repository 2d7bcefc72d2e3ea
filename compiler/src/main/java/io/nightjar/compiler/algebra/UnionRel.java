package io.nightjar.compiler.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;

/** UNION ALL of inputs that have the same types. */
public final class UnionRel extends Union {
  UnionRel(List<RelNode> inputs) {
    super(inputs.get(0).getCluster(), inputs.get(0).getTraitSet(), List.of(), inputs, true);
  }

  @Override
  public SetOp copy(RelTraitSet traits, List<RelNode> inputs, boolean all) {
    return new UnionRel(inputs);
  }

  @Override
  protected RelDataType deriveRowType() {
    return getInput(0).getRowType();
  }
}

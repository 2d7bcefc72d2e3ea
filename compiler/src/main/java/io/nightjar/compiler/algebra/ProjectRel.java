package io.nightjar.compiler.algebra;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexChecker;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** A projection. Its names serve EXPLAIN alone, so they may repeat. */
public final class ProjectRel extends Project {
  ProjectRel(RelNode input, List<RexNode> columns, RelDataType rowType) {
    super(input.getCluster(), input.getTraitSet(), List.of(), input, columns, rowType, Set.of());
  }

  @Override
  public Project copy(
      RelTraitSet traits, RelNode input, List<RexNode> columns, RelDataType rowType) {
    return new ProjectRel(input, columns, rowType);
  }

  @Override
  public boolean isValid(Litmus litmus, @Nullable Context context) {
    RexChecker checker = new RexChecker(getInput().getRowType(), context, litmus);
    return exps.stream().allMatch(checker::isValid);
  }
}

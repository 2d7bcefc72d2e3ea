package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** An inner, left, full, semi or anti join. A right join is built as a mirrored left one. */
public final class JoinRel extends Join {
  JoinRel(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
    super(left.getCluster(), left.getTraitSet(), List.of(), left, right, condition, Set.of(), type);
  }

  @Override
  public Join copy(
      RelTraitSet traits,
      RexNode condition,
      RelNode left,
      RelNode right,
      JoinRelType type,
      boolean semiJoinDone) {
    return new JoinRel(left, right, type, condition);
  }

  // Calcite's own makes names unique, which is cubic in the number of tables.
  @Override
  protected RelDataType deriveRowType() {
    if (!joinType.projectsRight()) {
      return left.getRowType();
    }
    List<Field> fields = SqlType.fields(left);
    fields.addAll(SqlType.fields(right));
    return SqlType.row(fields);
  }
}

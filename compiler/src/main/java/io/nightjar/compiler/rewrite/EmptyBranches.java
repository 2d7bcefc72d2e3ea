package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ValuesRel;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** Removes the operators whose result is decided by an input that has no rows. */
public final class EmptyBranches {
  private EmptyBranches() {}

  /** Simplifies one operator, whose inputs have been simplified. */
  public static RelNode simplify(RelNode relation) {
    if (relation.getInputs().stream().noneMatch(EmptyBranches::isEmpty)
        || (relation instanceof AggregateRel aggregate && aggregate.keys.isEmpty())) {
      return relation;
    }
    if (relation instanceof Join join) {
      return simplifyJoin(join);
    }
    List<RelNode> rest = relation.getInputs().stream().filter(input -> !isEmpty(input)).toList();
    return rest.isEmpty() ? ValuesRel.emptyLike(relation) : Relations.union(rest);
  }

  private static RelNode simplifyJoin(Join join) {
    JoinRelType type = join.getJoinType();
    if (isEmpty(join.getLeft())) {
      return type == JoinRelType.FULL
          ? Relations.project(
              join.getRight(),
              Relations.concat(nulls(join.getLeft()), Scalars.columns(join.getRight())))
          : ValuesRel.emptyLike(join);
    }
    return switch (type) {
      case LEFT, FULL -> Relations.append(join.getLeft(), nulls(join.getRight()));
      case ANTI -> join.getLeft();
      default -> ValuesRel.emptyLike(join);
    };
  }

  private static List<RexNode> nulls(RelNode side) {
    return Algebra.types(side).stream().map(Scalars::nullOf).toList();
  }

  private static boolean isEmpty(RelNode relation) {
    return relation instanceof ValuesRel values && values.rows.isEmpty();
  }
}

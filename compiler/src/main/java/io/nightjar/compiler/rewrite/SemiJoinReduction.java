package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Rewriter;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.UnaryRel;
import io.nightjar.compiler.algebra.WindowRel;
import io.nightjar.compiler.cost.ColumnEstimates;
import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.runtime.expr.Forms;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Where a small input meets a large one that would be aggregated or shuffled first, filters the
 * large one by the small one's keys, as near to its scan as the filter can go.
 */
public final class SemiJoinReduction extends Rewriter {
  private static final double MIN_ROWS_FILTERED = 300_000;
  private static final double MAX_SHARE_KEPT = 0.3;

  private final Estimator estimator;
  private final CostModel costs;

  public SemiJoinReduction(Estimator estimator, CostModel costs) {
    this.estimator = estimator;
    this.costs = costs;
  }

  @Override
  protected RelNode visit(RelNode relation) {
    if (!(relation instanceof Join join) || join.getJoinType() == JoinRelType.FULL) {
      return rewriteInputs(relation);
    }
    JoinKeys keys = JoinKeys.of(join);
    boolean inner = join.getJoinType() == JoinRelType.INNER;
    for (int large = 1; large >= (inner ? 0 : 1); large--) {
      RelNode smallSide = join.getInput(1 - large);
      Target target = bestTarget(join, keys, large);
      if (target != null) {
        RelNode persisted =
            smallSide instanceof PersistRel
                ? rewrite(smallSide)
                : new PersistRel(rewrite(smallSide));
        RelNode reduced = rewrite(reduce(join.getInput(large), target, persisted));
        return Relations.join(
            large == 1 ? persisted : reduced,
            large == 1 ? reduced : persisted,
            join.getJoinType(),
            List.of(join.getCondition()));
      }
    }
    return rewriteInputs(relation);
  }

  /** A column of the large side, and the expression of the small side that it must equal. */
  private record Target(int column, RexNode smallKey) {}

  private @Nullable Target bestTarget(Join join, JoinKeys keys, int large) {
    Estimate small = estimator.of(join.getInput(1 - large));
    RelNode largeSide = join.getInput(large);
    boolean joinIsCostly = !costs.streams(join.getJoinType(), estimator.of(largeSide), small);
    Target best = null;
    double bestShare = MAX_SHARE_KEPT;
    for (JoinKeys.Key key : keys.keys()) {
      RexNode smallKey = large == 1 ? key.left() : key.right();
      if (key.nullSafe()
          || !((large == 1 ? key.right() : key.left()) instanceof RexInputRef column)) {
        continue;
      }
      double keyCount = Math.min(small.rows(), ColumnEstimates.of(smallKey, small).distinct());
      double share = keyCount / estimator.of(largeSide).column(column.getIndex()).distinct();
      double rowsSpared =
          Math.max(
              joinIsCostly ? estimator.of(largeSide).rows() : 0,
              rowsAggregated(largeSide, column.getIndex()));
      if (share < bestShare
          && rowsSpared >= Math.max(MIN_ROWS_FILTERED, 2 * small.rows())
          && costs.prefersBroadcast(
              estimator.of(largeSide),
              new Estimate(small.rows(), List.of(ColumnEstimates.of(smallKey, small))))) {
        best = new Target(column.getIndex(), smallKey);
        bestShare = share;
      }
    }
    return best;
  }

  /** The most rows that an aggregation or window reads on the way from a column's source. */
  private double rowsAggregated(RelNode relation, int column) {
    int source = sourceOf(relation, column);
    if (source < 0) {
      return 0;
    }
    RelNode input = relation.getInput(0);
    boolean blocking = relation instanceof AggregateRel || relation instanceof WindowRel;
    return Math.max(blocking ? estimator.of(input).rows() : 0, rowsAggregated(input, source));
  }

  private RelNode reduce(RelNode relation, Target target, RelNode small) {
    if (rowsAggregated(relation, target.column()) > 0) {
      Target below = new Target(sourceOf(relation, target.column()), target.smallKey());
      return Relations.mapInputs(relation, input -> reduce(input, below, small));
    }
    RexNode column = Scalars.column(relation, target.column());
    RexNode key = new RexInputRef(Relations.width(relation), target.smallKey().getType());
    return Relations.join(
        relation,
        Relations.project(small, List.of(target.smallKey())),
        JoinRelType.SEMI,
        List.of(Scalars.condition(Forms.EQUAL, column, key)));
  }

  /** The input column on which a filter equals one on an output column, or -1. */
  private static int sourceOf(RelNode relation, int column) {
    if (relation instanceof Project project) {
      return project.getProjects().get(column) instanceof RexInputRef source
          ? source.getIndex()
          : -1;
    }
    if (relation instanceof UnaryRel operator) {
      return operator.filterableSource(column);
    }
    return relation instanceof Filter ? column : -1;
  }
}

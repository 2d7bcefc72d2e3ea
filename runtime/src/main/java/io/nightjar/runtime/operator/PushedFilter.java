package io.nightjar.runtime.operator;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join's key filter on its way down the probe side.
 *
 * @param sparesWork whether a join or aggregation lies between here and the filter's own join. If
 *     not, only a reader can gain by it: anyone else would just repeat the join's look-up.
 */
record PushedFilter(KeyFilter filter, boolean sparesWork) {
  private static final int NOWHERE = -1;

  /**
   * The filter for the node's streamed inputs (a join's probe side), if dropping rows there drops
   * only rows that it would drop here.
   */
  @Nullable PushedFilter below(PlanNode node) {
    IntUnaryOperator origins = origins(node);
    List<Integer> columns = filter.columns().stream().map(origins::applyAsInt).toList();
    boolean works =
        node instanceof PlanNode.HashJoin
            || node instanceof PlanNode.Aggregate
            || node instanceof PlanNode.Unnest;
    return columns.contains(NOWHERE)
        ? null
        : new PushedFilter(filter.on(columns), sparesWork || works);
  }

  /** Which input column each output column is. */
  private static IntUnaryOperator origins(PlanNode node) {
    // Random numbers and row ids depend on the rows that came before.
    if (node instanceof PlanNode.Union
        || (node instanceof PlanNode.Filter where && Exprs.isDeterministic(where.condition()))) {
      return column -> column;
    } else if (node instanceof PlanNode.Project project
        && project.columns().stream().allMatch(Exprs::isDeterministic)) {
      return column -> origin(project.columns().get(column));
    } else if (node instanceof PlanNode.Aggregate aggregate) {
      return column -> column < aggregate.keys().size() ? aggregate.keys().get(column) : NOWHERE;
    } else if (node instanceof PlanNode.Unnest unnest) {
      return column -> column < unnest.input().types().size() ? column : NOWHERE;
    } else if (node instanceof PlanNode.HashJoin join) {
      return column -> origin(join, join.outputs().get(column));
    }
    return column -> NOWHERE;
  }

  private static int origin(Expr value) {
    if (value instanceof Expr.Call call
        && call.function().equals(Forms.CAST)
        && call.type().equals(DataType.BIGINT)) {
      Expr narrow = call.arguments().get(0);
      return narrow.type().isIntegral() ? origin(narrow) : NOWHERE;
    }
    return value instanceof Expr.Column column ? column.index() : NOWHERE;
  }

  private static int origin(PlanNode.HashJoin join, int pairColumn) {
    int buildColumn = pairColumn - join.probe().types().size();
    return switch (join.kind()) {
      case PROBE_OUTER, PROBE_SEMI, PROBE_ANTI -> buildColumn < 0 ? pairColumn : NOWHERE;
      case INNER ->
          buildColumn < 0
              ? pairColumn
              : join.keys().stream()
                  .filter(key -> key.buildColumn() == buildColumn)
                  .mapToInt(PlanNode.JoinKey::probeColumn)
                  .findFirst()
                  .orElse(NOWHERE);
      default -> NOWHERE;
    };
  }
}

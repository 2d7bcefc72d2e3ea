package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.Aggregations;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Rewriter;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.PlanNode.AggregateCall;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one side of a join before the join, when all arguments come from that side, it shrinks
 * a lot and the join would have kept most of it.
 */
public final class EagerAggregation extends Rewriter {
  private static final double MIN_ROWS = 500_000;
  private static final double MIN_SHRINKING = 8;
  private static final double MIN_SHARE_JOINED = 0.5;

  private final Estimator estimator;
  private final Session session;

  public EagerAggregation(Estimator estimator, Session session) {
    this.estimator = estimator;
    this.session = session;
  }

  @Override
  protected RelNode visit(RelNode relation) {
    RelNode rewritten = rewriteInputs(relation);
    if (!(rewritten instanceof AggregateRel aggregate)
        || aggregate.step != PlanNode.Step.COMPLETE
        || aggregate.calls.isEmpty()) {
      return rewritten;
    }
    if (aggregate.getInput() instanceof Project project
        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
      aggregate =
          aggregate.over(
              project.getInput(),
              column -> ((RexInputRef) project.getProjects().get(column)).getIndex());
    }
    if (aggregate.getInput() instanceof Join join
        && join.getJoinType().projectsRight()
        && join.getJoinType() != JoinRelType.FULL) {
      for (int side = 0; side < 2; side++) {
        RelNode pushed = push(aggregate, join, side);
        if (pushed != null) {
          return pushed;
        }
      }
    }
    return rewritten;
  }

  private @Nullable RelNode push(AggregateRel aggregate, Join join, int side) {
    RelNode input = join.getInput(side);
    int first = side == 0 ? 0 : Relations.width(join.getLeft());
    int end = first + Relations.width(input);
    boolean padded = side == 1 && join.getJoinType() == JoinRelType.LEFT;
    AggregateRel measures = new AggregateRel(join, List.of(), aggregate.calls);
    if (!ImmutableBitSet.range(first, end).contains(measures.columnsUsed())
        || !aggregate.calls.stream().allMatch(call -> splits(call, padded))) {
      return null;
    }
    List<Integer> keys =
        Scalars.columnsUsed(join.getCondition())
            .union(ImmutableBitSet.of(aggregate.keys))
            .get(first, end)
            .shift(-first)
            .asList();
    Estimate rows = estimator.of(input);
    if (keys.isEmpty()
        || rows.rows() < Math.max(MIN_ROWS, rows.groups(keys) * MIN_SHRINKING)
        || estimator.of(join).rows() < rows.rows() * MIN_SHARE_JOINED) {
      return null;
    }
    RelNode early =
        new AggregateRel(input, keys, measures.over(input, column -> column - first).calls);
    IntUnaryOperator moved =
        column ->
            column < first
                ? column
                : column < end
                    ? first + keys.indexOf(column - first)
                    : column - end + first + Relations.width(early);
    RelNode joined =
        Relations.join(
            side == 0 ? early : join.getLeft(),
            side == 0 ? join.getRight() : early,
            join.getJoinType(),
            List.of(Scalars.remap(join.getCondition(), moved)));
    return combine(
        aggregate,
        joined,
        aggregate.keys.stream().map(moved::applyAsInt).toList(),
        first + keys.size());
  }

  /** Sums the early sums and counts, and takes the extremes of the early extremes. */
  private RelNode combine(
      AggregateRel original, RelNode joined, List<Integer> keys, int firstResult) {
    List<AggregateCall> calls = new ArrayList<>();
    List<RexNode> outputs = new ArrayList<>(Util.first(Scalars.columns(original), keys.size()));
    for (AggregateCall call : original.calls) {
      AggregateFunction function = call.function();
      int column = firstResult + calls.size();
      AggregateFunction combiner =
          Aggregates.resolve(
                  function.name().equals("count") ? "sum" : function.name(),
                  List.of(new Expr.Column(column, function.resultType())),
                  session)
              .function();
      calls.add(new AggregateCall(combiner, List.of(column), -1));
      Expr result =
          Casts.explicit(
              new Expr.Column(outputs.size(), combiner.resultType()),
              function.resultType(),
              session);
      outputs.add(Aggregations.orValueOfNoRows(Scalars.toRex(result), function));
    }
    return Relations.project(new AggregateRel(joined, keys, calls), outputs);
  }

  /** A BIGINT sum stays, since rows that the join drops could make it overflow. */
  private static boolean splits(AggregateCall call, boolean padded) {
    return switch (call.function().name()) {
      case "min", "max" -> true;
      case "count" -> !padded || !call.arguments().isEmpty();
      case "sum" -> {
        DataType type = call.function().argumentTypes().get(0);
        yield type.isNumeric() && !type.equals(DataType.BIGINT) && type.storage() != Storage.WIDE;
      }
      default -> false;
    };
  }
}

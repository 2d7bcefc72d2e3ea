package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.ExpressionText;
import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.PlanNode.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** A join whose method is chosen, to be laid over inputs that are in place. */
record HashJoinShape(
    Join logical,
    JoinKeys keys,
    boolean leftBuilds,
    boolean broadcast,
    RelNode output,
    List<Integer> outputs) {
  Fragment join(JoinSide left, JoinSide right) {
    JoinSide probe = (leftBuilds ? right : left).withKeyColumns();
    JoinSide build = (leftBuilds ? left : right).withKeyColumns();
    int leftWidth = Relations.width(logical.getLeft());
    int probeWidth = Relations.width(probe.fragment().relation());
    IntUnaryOperator position =
        column ->
            column < leftWidth
                ? column + (leftBuilds ? probeWidth : 0)
                : column - leftWidth + (leftBuilds ? 0 : probeWidth);
    List<PlanNode.JoinKey> columns = new ArrayList<>();
    for (int key = 0; key < keys.keys().size(); key++) {
      columns.add(
          new PlanNode.JoinKey(
              probe.keyColumn(key), build.keyColumn(key), keys.keys().get(key).nullSafe()));
    }
    Expr residual =
        keys.residual().isEmpty()
            ? null
            : Scalars.toExpr(Scalars.remap(Scalars.and(keys.residual()), position));
    List<Integer> kept = outputs.stream().map(position::applyAsInt).toList();
    Operator table = build.fragment().root();
    return probe
        .fragment()
        .map(
            output,
            input ->
                new Operator.Step(
                    output,
                    this::describe,
                    List.of(table, input),
                    inputs ->
                        new PlanNode.HashJoin(
                            kind(),
                            inputs.get(1),
                            inputs.get(0),
                            columns,
                            residual,
                            kept,
                            broadcast)))
        .absorbing(build.fragment(), broadcast ? build.tableBytes() : 0)
        .withPartitioning(partitioning(probe.fragment(), build.fragment(), probeWidth))
        .withColumnsFrom(kept);
  }

  /** Only a side that is never padded with NULLs keeps its partitioning. */
  private List<ImmutableBitSet> partitioning(Fragment probe, Fragment build, int probeWidth) {
    if (broadcast) {
      return probe.partitioning();
    }
    JoinRelType type = logical.getJoinType();
    boolean probeHolds = type == JoinRelType.INNER || (type != JoinRelType.FULL && !leftBuilds);
    boolean buildHolds = type == JoinRelType.INNER || (type != JoinRelType.FULL && leftBuilds);
    List<ImmutableBitSet> holders = new ArrayList<>();
    for (int key = 0; key < probe.partitioning().size(); key++) {
      holders.add(
          (probeHolds ? probe.partitioning().get(key) : ImmutableBitSet.of())
              .union(
                  buildHolds
                      ? build.partitioning().get(key).shift(probeWidth)
                      : ImmutableBitSet.of()));
    }
    return holders;
  }

  private JoinKind kind() {
    return switch (logical.getJoinType()) {
      case LEFT -> leftBuilds ? JoinKind.BUILD_OUTER : JoinKind.PROBE_OUTER;
      case SEMI -> leftBuilds ? JoinKind.BUILD_SEMI : JoinKind.PROBE_SEMI;
      case ANTI -> leftBuilds ? JoinKind.BUILD_ANTI : JoinKind.PROBE_ANTI;
      case FULL -> JoinKind.FULL_OUTER;
      default -> JoinKind.INNER;
    };
  }

  private String describe() {
    List<String> names =
        Relations.concat(
            logical.getLeft().getRowType().getFieldNames(),
            logical.getRight().getRowType().getFieldNames());
    JoinRelType type = logical.getJoinType();
    String method =
        (broadcast ? "broadcast " : "") + (keys.keys().isEmpty() ? "nested loop" : "hash");
    String kept =
        type == JoinRelType.INNER || type == JoinRelType.FULL
            ? ""
            : leftBuilds ? ", keeping the first input" : ", keeping the second input";
    String on =
        logical.getCondition().equals(Scalars.TRUE)
            ? ""
            : " on " + ExpressionText.of(logical.getCondition(), names);
    return type.lowerName + " join (" + method + kept + ")" + on;
  }
}

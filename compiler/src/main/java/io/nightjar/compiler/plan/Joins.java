package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.ExpressionText;
import io.nightjar.compiler.algebra.HintRel;
import io.nightjar.compiler.algebra.JoinHint;
import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.PlanNode.JoinKind;
import io.nightjar.stages.graph.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Chooses how to run a join: which side builds the table, and whether it is broadcast. */
final class Joins {
  private final Estimator estimator;
  private final CostModel costs;
  private final Exchanges exchanges;

  Joins(Estimator estimator, CostModel costs, Exchanges exchanges) {
    this.estimator = estimator;
    this.costs = costs;
    this.exchanges = exchanges;
  }

  /** One input and its key expressions. */
  private record Side(Fragment fragment, List<RexNode> keys, Estimate estimate) {
    Side with(Fragment changed) {
      return new Side(changed, keys, estimate);
    }

    /** The same side with every key a plain column; computed ones are appended. */
    Side withKeyColumns() {
      RelNode input = fragment.relation();
      List<RexNode> columns = Scalars.columns(input);
      List<RexNode> references = new ArrayList<>();
      for (RexNode key : keys) {
        references.add(
            key instanceof RexInputRef ? key : new RexInputRef(columns.size(), key.getType()));
        if (!(key instanceof RexInputRef)) {
          columns.add(key);
        }
      }
      return references.equals(keys)
          ? this
          : new Side(
              Pipelines.project(fragment, Relations.project(input, columns), columns),
              references,
              estimate);
    }

    int keyColumn(int key) {
      return keys.get(key) instanceof RexInputRef column ? column.getIndex() : -1;
    }

    /** The keys by which its reducers are partitioned, or none if they are not. */
    List<Integer> routingKeys() {
      List<Integer> routing = new ArrayList<>();
      for (ImmutableBitSet holders : fragment.partitioning()) {
        IntStream.range(0, keys.size())
            .filter(key -> keyColumn(key) >= 0 && holders.get(keyColumn(key)))
            .findFirst()
            .ifPresent(routing::add);
      }
      return routing.size() == fragment.partitioning().size() ? routing : List.of();
    }
  }

  /** Plans a join that gives only some of its columns. */
  Fragment plan(
      Join join,
      Fragment leftFragment,
      Fragment rightFragment,
      RelNode output,
      List<Integer> outputs) {
    JoinKeys keys = JoinKeys.of(join);
    JoinRelType type = join.getJoinType();
    Side left = new Side(leftFragment, keys.left(), estimator.of(join.getLeft()));
    Side right = new Side(rightFragment, keys.right(), estimator.of(join.getRight()));
    boolean leftIsSmaller = tableBytes(left) < tableBytes(right);
    Shape local = new Shape(join, keys, leftIsSmaller, false, output, outputs);
    if (leftFragment.isSingle()
        && rightFragment.isSingle()
        && exchanges.isSmall(estimator.of(join).bytes() / 8)) {
      return local.join(left, right);
    }
    boolean leftAsked =
        type == JoinRelType.INNER && HintRel.asks(join.getLeft(), JoinHint.BROADCAST);
    boolean rightAsked = HintRel.asks(join.getRight(), JoinHint.BROADCAST);
    boolean shuffleAsked =
        join.getInputs().stream().anyMatch(input -> HintRel.asks(input, JoinHint.SHUFFLE));
    boolean leftBuilds =
        leftAsked == rightAsked ? type == JoinRelType.INNER && leftIsSmaller : leftAsked;
    Side probe = leftBuilds ? right : left;
    Side build = leftBuilds ? left : right;
    boolean broadcast =
        leftAsked
            || rightAsked
            || keys.keys().isEmpty()
            || (!shuffleAsked && costs.prefersBroadcast(probe.estimate(), build.estimate()));
    if (broadcast && type != JoinRelType.FULL) {
      if (probe.fragment().sharedBytes() > 0
          && !costs.fitsBroadcast((probe.fragment().sharedBytes() + tableBytes(build)) / 2)) {
        probe = probe.with(exchanges.persist(probe.fragment()));
      }
      build = build.with(readWhole(build.fragment()));
      return new Shape(join, keys, leftBuilds, true, output, outputs)
          .join(leftBuilds ? build : probe, leftBuilds ? probe : build);
    }
    int reducers =
        keys.keys().isEmpty()
            ? 1
            : exchanges.reducersFor(left.estimate().bytes() + right.estimate().bytes());
    if (reducers == 1) {
      return local.join(
          left.with(exchanges.gather(leftFragment)), right.with(exchanges.gather(rightFragment)));
    }
    List<Integer> routing = (leftIsSmaller ? right : left).routingKeys();
    routing = routing.isEmpty() ? (leftIsSmaller ? left : right).routingKeys() : routing;
    routing = routing.isEmpty() ? Relations.range(0, keys.keys().size()) : routing;
    return local.join(partition(left, routing, reducers), partition(right, routing, reducers));
  }

  /** An input as every task can read it: computed on the spot if that is little work. */
  private Fragment readWhole(Fragment build) {
    boolean inline =
        build.isSingle() && !build.isInReducers() && exchanges.isSmall(build.sourceBytes());
    return inline ? build : exchanges.persist(build);
  }

  private Side partition(Side side, List<Integer> routing, int reducers) {
    if (side.routingKeys().equals(routing)) {
      return side;
    }
    Side keyed = side.with(exchanges.inMaps(side.fragment())).withKeyColumns();
    return keyed.with(
        keyed
            .fragment()
            .shuffle(new Routing.Hash(routing.stream().map(keyed::keyColumn).toList()), reducers));
  }

  private static double tableBytes(Side side) {
    return CostModel.tableBytes(side.estimate().rows(), side.estimate().width());
  }

  /** A join whose method is chosen, to be laid over inputs that are in place. */
  private record Shape(
      Join logical,
      JoinKeys keys,
      boolean leftBuilds,
      boolean broadcast,
      RelNode output,
      List<Integer> outputs) {
    Fragment join(Side left, Side right) {
      Side probe = (leftBuilds ? right : left).withKeyColumns();
      Side build = (leftBuilds ? left : right).withKeyColumns();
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
          .absorbing(build.fragment(), broadcast ? tableBytes(build) : 0)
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
}

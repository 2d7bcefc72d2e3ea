package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.HintRel;
import io.nightjar.compiler.algebra.JoinHint;
import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.stages.graph.Routing;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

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

  /** Plans a join that gives only some of its columns. */
  Fragment plan(
      Join join,
      Fragment leftFragment,
      Fragment rightFragment,
      RelNode output,
      List<Integer> outputs) {
    JoinKeys keys = JoinKeys.of(join);
    JoinRelType type = join.getJoinType();
    JoinSide left = new JoinSide(leftFragment, keys.left(), estimator.of(join.getLeft()));
    JoinSide right = new JoinSide(rightFragment, keys.right(), estimator.of(join.getRight()));
    boolean leftIsSmaller = left.tableBytes() < right.tableBytes();
    HashJoinShape local = new HashJoinShape(join, keys, leftIsSmaller, false, output, outputs);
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
    JoinSide probe = leftBuilds ? right : left;
    JoinSide build = leftBuilds ? left : right;
    boolean broadcast =
        leftAsked
            || rightAsked
            || keys.keys().isEmpty()
            || (!shuffleAsked && costs.prefersBroadcast(probe.estimate(), build.estimate()));
    if (broadcast && type != JoinRelType.FULL) {
      if (probe.fragment().sharedBytes() > 0
          && !costs.fitsBroadcast((probe.fragment().sharedBytes() + build.tableBytes()) / 2)) {
        probe = probe.with(exchanges.persist(probe.fragment()));
      }
      build = build.with(readWhole(build.fragment()));
      return new HashJoinShape(join, keys, leftBuilds, true, output, outputs)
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
    if (keys.keys().size() == 1) {
      // Only a side whose rows are never given unmatched, or alone, may be copied.
      boolean leftSpreads = type != JoinRelType.INNER || !leftIsSmaller;
      List<@Nullable Object> hot =
          type == JoinRelType.FULL ? List.of() : (leftSpreads ? left : right).hotKeys(reducers);
      if (!hot.isEmpty()) {
        return local.join(
            skewed(left, hot, leftSpreads, reducers), skewed(right, hot, !leftSpreads, reducers));
      }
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

  private JoinSide partition(JoinSide side, List<Integer> routing, int reducers) {
    if (side.routingKeys().equals(routing)) {
      return side;
    }
    JoinSide keyed = side.with(exchanges.inMaps(side.fragment())).withKeyColumns();
    return keyed.with(
        keyed
            .fragment()
            .shuffle(new Routing.Hash(routing.stream().map(keyed::keyColumn).toList()), reducers));
  }

  private JoinSide skewed(JoinSide side, List<@Nullable Object> hot, boolean spread, int reducers) {
    JoinSide keyed = side.with(exchanges.inMaps(side.fragment())).withKeyColumns();
    return keyed.with(
        keyed.fragment().shuffle(new Routing.Skewed(keyed.keyColumn(0), hot, spread), reducers));
  }
}

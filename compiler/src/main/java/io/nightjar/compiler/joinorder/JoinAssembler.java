package io.nightjar.compiler.joinorder;

import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Builds a cluster's joins in a chosen order, testing each condition as soon as its columns meet.
 */
final class JoinAssembler {
  /** A relation, and the position in it of each of the cluster's columns that it has. */
  private record Part(RelNode relation, List<Integer> columns, BitSet inputs) {
    IntUnaryOperator positions() {
      Map<Integer, Integer> positions = new HashMap<>();
      columns.forEach(column -> positions.put(column, positions.size()));
      return column -> requireNonNull(positions.get(column));
    }
  }

  private record Condition(RexNode test, BitSet inputs) {}

  private final JoinCluster cluster;
  private final List<SortedSet<Integer>> equivalences;
  private final List<Condition> pending = new ArrayList<>();

  JoinAssembler(JoinCluster cluster) {
    this.cluster = cluster;
    equivalences = cluster.equalColumns.classes();
    cluster.conditions.forEach(
        condition -> pending.add(new Condition(condition, cluster.inputsOf(condition))));
  }

  RelNode assemble(JoinTree tree) {
    Part whole = build(tree);
    IntUnaryOperator positions = whole.positions();
    return Relations.select(
        whole.relation(), cluster.outputs.stream().map(positions::applyAsInt).toList());
  }

  private Part build(JoinTree tree) {
    if (tree instanceof JoinTree.Leaf leaf) {
      return freeInput(leaf.node());
    }
    JoinTree.Pair pair = (JoinTree.Pair) tree;
    Part left = build(pair.left());
    if (pair.right() instanceof JoinTree.Leaf leaf
        && cluster.inputs.get(leaf.node()).type() != JoinRelType.INNER) {
      JoinCluster.Input attached = cluster.inputs.get(leaf.node());
      Part joined = join(left, input(leaf.node()), attached.type(), attached.on());
      return filter(joined, takeConditions(joined.inputs()));
    }
    Part right = build(pair.right());
    List<RexNode> conditions = new ArrayList<>();
    for (SortedSet<Integer> equal : equivalences) {
      OptionalInt onLeft = firstIn(equal, left);
      OptionalInt onRight = onLeft.isPresent() ? firstIn(equal, right) : onLeft;
      if (onRight.isPresent()) {
        conditions.add(equality(onLeft.orElseThrow(), onRight.getAsInt()));
      }
    }
    conditions.addAll(takeConditions(union(left.inputs(), right.inputs())));
    return join(left, right, JoinRelType.INNER, conditions);
  }

  private Part freeInput(int node) {
    Part input = input(node);
    List<RexNode> conditions = new ArrayList<>();
    Map<Integer, Integer> firstOfClass = new HashMap<>();
    for (int column : input.columns()) {
      Integer twin = firstOfClass.putIfAbsent(cluster.equalColumns.classOf(column).first(), column);
      if (twin != null) {
        conditions.add(equality(twin, column));
      }
    }
    conditions.addAll(takeConditions(input.inputs()));
    return filter(input, conditions);
  }

  private Part input(int node) {
    JoinCluster.Input input = cluster.inputs.get(node);
    return new Part(input.relation(), input.columns(), ImmutableBitSet.of(node).toBitSet());
  }

  private static Part join(Part left, Part right, JoinRelType type, List<RexNode> conditions) {
    Part pair =
        new Part(
            left.relation(),
            Relations.concat(left.columns(), right.columns()),
            union(left.inputs(), right.inputs()));
    RelNode joined =
        Relations.join(
            left.relation(), right.relation(), type, Scalars.remap(conditions, pair.positions()));
    return new Part(joined, type.projectsRight() ? pair.columns() : left.columns(), pair.inputs());
  }

  private static Part filter(Part part, List<RexNode> conditions) {
    return new Part(
        Relations.filter(part.relation(), Scalars.remap(conditions, part.positions())),
        part.columns(),
        part.inputs());
  }

  private List<RexNode> takeConditions(BitSet present) {
    List<RexNode> taken = new ArrayList<>();
    pending.removeIf(
        condition ->
            condition.inputs().stream().allMatch(present::get) && taken.add(condition.test()));
    return taken;
  }

  private OptionalInt firstIn(SortedSet<Integer> columns, Part part) {
    for (int column : columns) {
      if (part.inputs().get(cluster.inputOf(column))) {
        return OptionalInt.of(column);
      }
    }
    return OptionalInt.empty();
  }

  private RexNode equality(int first, int second) {
    JoinCluster.Input input = cluster.inputs.get(cluster.inputOf(first));
    RelDataType type = Scalars.column(input.relation(), first - input.firstColumn()).getType();
    return Scalars.condition(
        Forms.EQUAL, new RexInputRef(first, type), new RexInputRef(second, type));
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.or(second);
    return both;
  }
}

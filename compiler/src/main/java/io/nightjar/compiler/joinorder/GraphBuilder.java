package io.nightjar.compiler.joinorder;

import com.google.common.collect.Maps;
import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.compiler.cost.JoinEstimates;
import io.nightjar.compiler.cost.Keys;
import io.nightjar.compiler.cost.RememberedSizes;
import io.nightjar.compiler.cost.Selectivity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Turns a cluster of joins into the graph and the sizes that the search works on. */
final class GraphBuilder {
  final Hypergraph graph;
  final Cardinalities cardinalities;

  private final JoinCluster cluster;
  private final Estimate allColumns;

  GraphBuilder(JoinCluster cluster, Estimator estimator) {
    this.cluster = cluster;
    List<Estimate> estimates =
        cluster.inputs.stream().map(input -> estimator.of(input.relation())).toList();
    allColumns =
        new Estimate(
            estimates.stream().mapToDouble(Estimate::rows).max().orElseThrow(),
            estimates.stream().flatMap(estimate -> estimate.columns().stream()).toList());
    graph = new Hypergraph(estimates.size());
    double[] widths = new double[graph.size];
    Arrays.fill(widths, Long.BYTES / 2.0);
    new TreeSet<>(cluster.outputs)
        .forEach(column -> widths[cluster.inputOf(column)] += allColumns.column(column).bytes());
    cardinalities =
        new Cardinalities(estimates.stream().mapToDouble(Estimate::rows).toArray(), widths);
    for (int node = 0; node < graph.size; node++) {
      if (cluster.inputs.get(node).type() != JoinRelType.INNER) {
        attach(node, estimates.get(node));
      }
    }
    addEquivalences();
    cluster.conditions.forEach(this::addCondition);
    for (RememberedSizes.JoinSize join :
        estimator
            .memory()
            .joinsOf(cluster.inputs.stream().map(JoinCluster.Input::relation).toList())) {
      if (join.inputs().stream()
          .allMatch(node -> cluster.inputs.get(node).type() == JoinRelType.INNER)) {
        cardinalities.correct(join.inputs(), join.rows());
      }
    }
  }

  private void attach(int node, Estimate own) {
    JoinCluster.Input input = cluster.inputs.get(node);
    RexNode condition = Scalars.and(input.on());
    BitSet required = cluster.inputsOf(condition);
    required.clear(node);
    if (required.isEmpty()) {
      required.set(input.firstOfLeftSide());
    }
    JoinKeys keys = JoinKeys.of(condition, input.firstColumn());
    graph.attach(node, required, !keys.keys().isEmpty());
    Estimate left =
        new Estimate(allColumns.rows(), allColumns.columns().subList(0, input.firstColumn()));
    BitSet both = (BitSet) required.clone();
    both.set(node);
    cardinalities.addFactor(
        both, JoinEstimates.of(input.type(), keys, left, own).rows() / left.rows() / own.rows());
  }

  private void addEquivalences() {
    Map<List<Integer>, List<List<Estimate.Column>>> keysOfPairs = new LinkedHashMap<>();
    List<SortedSet<Integer>> classes = cluster.equalColumns.classes();
    for (SortedSet<Integer> columns : classes) {
      Map<Integer, Estimate.Column> byNode = new TreeMap<>();
      columns.forEach(
          column -> byNode.putIfAbsent(cluster.inputOf(column), allColumns.column(column)));
      List<Estimate.Column> equal = List.copyOf(byNode.values());
      byNode.replaceAll((node, column) -> Keys.facing(column, equal));
      cardinalities.addEquivalence(Maps.transformValues(byNode, Estimate.Column::distinct));
      byNode.forEach(
          (first, firstKey) ->
              byNode.forEach(
                  (second, secondKey) -> {
                    if (first < second) {
                      graph.connect(first, second, true);
                      if (classes.size() > 1) {
                        keysOfPairs
                            .computeIfAbsent(List.of(first, second), pair -> new ArrayList<>())
                            .add(List.of(firstKey, secondKey));
                      }
                    }
                  }));
    }
    keysOfPairs.forEach(this::correctCompoundKey);
  }

  /** Equivalences count as independent, which the parts of a compound key are not. */
  private void correctCompoundKey(List<Integer> nodes, List<List<Estimate.Column>> keys) {
    if (keys.size() > 1) {
      double correction =
          Selectivity.ofKeys(
              keys.stream().map(key -> key.get(0)).toList(),
              keys.stream().map(key -> key.get(1)).toList());
      for (List<Estimate.Column> key : keys) {
        correction *= Math.max(key.get(0).distinct(), key.get(1).distinct());
      }
      cardinalities.addFactor(ImmutableBitSet.of(nodes).toBitSet(), correction);
    }
  }

  private void addCondition(RexNode condition) {
    BitSet nodes = cluster.inputsOf(condition);
    if (nodes.cardinality() == 1
        && cluster.inputs.get(nodes.nextSetBit(0)).type() != JoinRelType.INNER) {
      // It is tested once the left join has padded its input with NULLs.
      nodes.or(cluster.inputsOf(Scalars.and(cluster.inputs.get(nodes.nextSetBit(0)).on())));
      cardinalities.addFactor(nodes, Selectivity.of(condition, allColumns));
      return;
    }
    cardinalities.addFactor(nodes, Selectivity.of(condition, allColumns));
    if (Scalars.isEquality(condition)) {
      BitSet first = cluster.inputsOf(Scalars.operands(condition).get(0));
      BitSet second = cluster.inputsOf(Scalars.operands(condition).get(1));
      if (!first.isEmpty() && !second.isEmpty() && !first.intersects(second)) {
        graph.connect(first, second, true);
        return;
      }
    }
    if (nodes.cardinality() == 2) {
      graph.connect(nodes.nextSetBit(0), nodes.length() - 1, false);
    }
  }
}

package io.nightjar.compiler.joinorder;

import io.nightjar.compiler.cost.CostModel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest bushy join tree by enumerating each pair of a connected subgraph and a
 * connected complement once (Moerkotte and Neumann, "Dynamic Programming Strikes Back").
 *
 * <p>The search is bounded by work, not time, so the same graph always gives the same plan.
 */
final class DpHyp {
  private static final long MAX_PAIRS = 24_000_000;
  private static final int MAX_SETS = 2_200_000;

  /** A pair costs more once sets take several words, so the budget is spent faster. */
  private static final long MAX_PAIR_WORDS = 30_000_000;

  /** The sets of one level of the recursion, allocated once. */
  private static final class Level {
    final long[] set;
    final long[] adjacent;
    final long[] excluded;
    final long[] neighborhood;
    final long[] subset;

    Level(int words) {
      set = new long[words];
      adjacent = new long[words];
      excluded = new long[words];
      neighborhood = new long[words];
      subset = new long[words];
    }
  }

  private final Hypergraph graph;
  private final Cardinalities cardinalities;
  private final CostModel costs;
  private final PlanTable table;
  private final Level[] levels;
  private final long[] joined;
  private final boolean simple;
  private final boolean regular;
  private long pairsLeft;
  private long[] subgraph;
  private int subgraphPlan;

  DpHyp(Hypergraph graph, Cardinalities cardinalities, CostModel costs) {
    this.graph = graph;
    this.cardinalities = cardinalities;
    this.costs = costs;
    table = new PlanTable(graph.size, graph.words);
    levels = new Level[graph.size + 4];
    Arrays.setAll(levels, depth -> new Level(graph.words));
    joined = new long[graph.words];
    subgraph = joined;
    simple = graph.hyperedges.isEmpty();
    regular = graph.isRegular();
    pairsLeft = Math.min(MAX_PAIRS, MAX_PAIR_WORDS / graph.words);
  }

  /** The best tree of a connected graph, or null if finding it would take more than the budget. */
  @Nullable JoinTree solve() {
    if (fewestPairs() > pairsLeft) {
      return null;
    }
    long[] all = new long[graph.words];
    for (int node = 0; node < graph.size; node++) {
      setTo(joined, node);
      table.improve(
          table.add(joined, cardinalities.rows(node), cardinalities.width(node)), 0, 0, 0);
      NodeSets.add(all, node);
    }
    Level start = levels[0];
    long[] upToNode = all.clone();
    for (int node = graph.size - 1; node >= 0 && pairsLeft >= 0; node--) {
      start(start, node, upToNode);
      emitSubgraph(0, node);
      grow(0, false);
      NodeSets.remove(upToNode, node);
    }
    return pairsLeft < 0 ? null : table.tree(table.find(all));
  }

  /** A chain has the fewest pairs, and a node with many neighbors has at least a star's. */
  private double fewestPairs() {
    int degree = Arrays.stream(graph.neighbors).mapToInt(NodeSets::size).max().orElse(0);
    return Math.max((Math.pow(graph.size, 3) - graph.size) / 6, degree * Math.pow(2, degree - 1.0));
  }

  /** Extends a level's set by each subset of its neighborhood: first emits, then recurses. */
  private void grow(int depth, boolean complement) {
    Level level = levels[depth];
    if (!findNeighborhood(level)) {
      return;
    }
    Level next = levels[depth + 1];
    while (NodeSets.nextSubset(level.subset, level.neighborhood) && pairsLeft >= 0) {
      NodeSets.union(level.set, level.subset, next.set);
      int plan = table.find(next.set);
      if (plan < 0) {
        pairsLeft--;
      } else if (complement) {
        emitPair(next.set, plan);
      } else {
        addAdjacent(level, level.subset, next);
        emitSubgraph(depth + 1, plan);
      }
    }
    NodeSets.union(level.excluded, level.neighborhood, next.excluded);
    addAdjacent(level, level.neighborhood, next);
    if (simple && NodeSets.containsAll(next.excluded, next.adjacent)) {
      return;
    }
    while (pairsLeft >= 0 && NodeSets.nextSubset(level.subset, level.neighborhood)) {
      NodeSets.union(level.set, level.subset, next.set);
      addAdjacent(level, level.subset, next);
      grow(depth + 1, complement);
    }
  }

  /** Pairs the connected set at a level with each connected complement of higher nodes. */
  private void emitSubgraph(int depth, int plan) {
    subgraph = levels[depth].set;
    subgraphPlan = plan;
    Level around = levels[depth + 1];
    NodeSets.union(subgraph, subgraph, around.set);
    NodeSets.union(levels[depth].adjacent, levels[depth].adjacent, around.adjacent);
    NodeSets.union(subgraph, levels[0].excluded, around.excluded);
    if (!findNeighborhood(around)) {
      return;
    }
    // Each complement is grown from its lowest neighbor, so lower ones are excluded as it goes.
    Level complement = levels[depth + 2];
    NodeSets.union(around.excluded, around.excluded, complement.excluded);
    for (int node = NodeSets.next(around.neighborhood, 0);
        node >= 0;
        node = NodeSets.next(around.neighborhood, node + 1)) {
      NodeSets.add(complement.excluded, node);
      setTo(complement.set, node);
      emitPair(complement.set, node);
      if (!simple || !NodeSets.containsAll(complement.excluded, graph.neighbors[node])) {
        NodeSets.union(graph.neighbors[node], graph.neighbors[node], complement.adjacent);
        grow(depth + 2, true);
      }
    }
  }

  private void emitPair(long[] complement, int complementPlan) {
    pairsLeft--;
    if (regular) {
      consider(subgraph, subgraphPlan, complement, complementPlan, Hypergraph.Link.HASH, true);
    } else if (graph.isLoneAttachment(subgraph)) {
      consider(
          complement,
          complementPlan,
          subgraph,
          subgraphPlan,
          graph.link(complement, subgraph),
          false);
    } else {
      consider(
          subgraph,
          subgraphPlan,
          complement,
          complementPlan,
          graph.link(subgraph, complement),
          !graph.isLoneAttachment(complement));
    }
  }

  private void consider(
      long[] leftSet,
      int left,
      long[] rightSet,
      int right,
      Hypergraph.Link link,
      boolean symmetric) {
    if (link == Hypergraph.Link.NONE) {
      return;
    }
    NodeSets.union(leftSet, rightSet, joined);
    int plan = table.find(joined);
    if (plan < 0) {
      plan = addJoined(leftSet, left, rightSet, right);
    }
    double cost =
        table.cost(left) + table.cost(right) + costs.output(table.rows(plan), table.width(plan));
    if (cost < table.cost(plan)) {
      cost +=
          link == Hypergraph.Link.HASH
              ? costs.hashJoin(
                  table.rows(left),
                  table.width(left),
                  table.rows(right),
                  table.width(right),
                  symmetric)
              : costs.nestedLoop(table.rows(left), table.rows(right));
      if (cost < table.cost(plan)) {
        table.improve(plan, cost, left, right);
      }
    }
  }

  private int addJoined(long[] leftSet, int left, long[] rightSet, int right) {
    if (table.size() > MAX_SETS) {
      pairsLeft = -1;
    }
    double rows = cardinalities.join(leftSet, table.rows(left), rightSet, table.rows(right));
    return table.add(joined, rows, table.width(left) + table.width(right));
  }

  /** Finds the nodes that a level's set may grow by; a hyperedge is entered by its lowest node. */
  private boolean findNeighborhood(Level level) {
    boolean any = NodeSets.difference(level.adjacent, level.excluded, level.neighborhood);
    if (!simple) {
      pairsLeft -= 1 + graph.hyperedges.size() / 16;
      for (Hypergraph.Hyperedge edge : graph.hyperedges) {
        if (NodeSets.containsAll(level.set, edge.from())
            && !NodeSets.intersect(edge.to(), level.excluded)) {
          NodeSets.add(level.neighborhood, NodeSets.next(edge.to(), 0));
          any = true;
        }
      }
    }
    return any;
  }

  private void addAdjacent(Level level, long[] added, Level next) {
    NodeSets.union(level.adjacent, level.adjacent, next.adjacent);
    for (int node = NodeSets.next(added, 0); node >= 0; node = NodeSets.next(added, node + 1)) {
      NodeSets.union(next.adjacent, graph.neighbors[node], next.adjacent);
    }
  }

  private void start(Level level, int node, long[] excluded) {
    setTo(level.set, node);
    NodeSets.union(graph.neighbors[node], graph.neighbors[node], level.adjacent);
    NodeSets.union(excluded, excluded, level.excluded);
  }

  private static void setTo(long[] set, int node) {
    for (int word = 0; word < set.length; word++) {
      set[word] = word == node >>> 6 ? 1L << node : 0;
    }
  }
}

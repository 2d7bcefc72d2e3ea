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
    long key;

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
  private final int[] degrees;
  private final long[] single;
  private final boolean simple;
  private final boolean regular;
  private long pairsLeft;
  private Level subgraph;
  private int subgraphPlan;

  DpHyp(Hypergraph graph, Cardinalities cardinalities, CostModel costs) {
    this.graph = graph;
    this.cardinalities = cardinalities;
    this.costs = costs;
    table = new PlanTable(graph.size);
    levels = new Level[graph.size + 4];
    Arrays.setAll(levels, depth -> new Level(graph.words));
    degrees = Arrays.stream(graph.neighbors).mapToInt(NodeSets::size).toArray();
    single = new long[graph.words];
    subgraph = levels[0];
    simple = graph.hyperedges.isEmpty();
    regular = graph.isRegular();
    pairsLeft = Math.min(MAX_PAIRS, MAX_PAIR_WORDS / graph.words);
  }

  /** The best tree of a connected graph, or null if finding it would take more than the budget. */
  @Nullable JoinTree solve() {
    if (fewestPairs() > pairsLeft) {
      return null;
    }
    Level start = levels[0];
    for (int node = 0; node < graph.size; node++) {
      table.improve(
          table.add(table.key(node), cardinalities.rows(node), cardinalities.width(node)), 0, 0, 0);
      NodeSets.add(start.excluded, node);
    }
    long all = table.key(start.excluded);
    for (int node = graph.size - 1; node >= 0 && pairsLeft >= 0; node--) {
      startAt(node, start);
      emitSubgraph(0, node);
      grow(0, false);
      NodeSets.remove(start.excluded, node);
    }
    if (pairsLeft < 0) {
      return null;
    }
    JoinTree best = table.tree(table.find(all));
    PricedTree checked = PricedTree.of(best, graph, cardinalities, costs);
    return Double.isFinite(checked.cost()) && NodeSets.size(checked.nodes()) == graph.size
        ? best
        : null;
  }

  /** A chain has the fewest pairs, and a node with many neighbors has at least a star's. */
  private double fewestPairs() {
    int degree = Arrays.stream(degrees).max().orElse(0);
    return Math.max((Math.pow(graph.size, 3) - graph.size) / 6, degree * Math.pow(2, degree - 1.0));
  }

  /** Extends a level's set by each subset of its neighborhood: first emits, then recurses. */
  private void grow(int depth, boolean complement) {
    Level level = levels[depth];
    int neighbors = findNeighborhood(level);
    if (neighbors == 1) {
      growAlongPath(depth, complement);
    } else if (neighbors > 1) {
      growBySubsets(depth, complement);
    }
  }

  /** While there is one neighbor there is one subset, so the next level can grow in place. */
  private void growAlongPath(int depth, boolean complement) {
    Level from = levels[depth];
    Level next = levels[depth + 1];
    int neighbors = 1;
    while (neighbors == 1 && pairsLeft >= 0) {
      int node = NodeSets.next(from.neighborhood, 0);
      long[] around = graph.neighbors[node];
      for (int word = 0; word < around.length; word++) {
        next.set[word] = from.set[word] | from.neighborhood[word];
        next.excluded[word] = from.excluded[word] | from.neighborhood[word];
        next.adjacent[word] = from.adjacent[word] | around[word];
      }
      next.key = from.key ^ table.key(node);
      emit(depth + 1, complement);
      neighbors = findNeighborhood(next);
      from = next;
    }
    if (neighbors > 1) {
      growBySubsets(depth + 1, complement);
    }
  }

  private void growBySubsets(int depth, boolean complement) {
    Level level = levels[depth];
    Level next = levels[depth + 1];
    while (pairsLeft >= 0 && NodeSets.nextSubset(level.subset, level.neighborhood)) {
      extend(level, next);
      if (!complement) {
        addAdjacent(level, level.subset, next);
      }
      emit(depth + 1, complement);
    }
    NodeSets.union(level.excluded, level.neighborhood, next.excluded);
    addAdjacent(level, level.neighborhood, next);
    if (simple && NodeSets.containsAll(next.excluded, next.adjacent)) {
      return;
    }
    while (pairsLeft >= 0 && NodeSets.nextSubset(level.subset, level.neighborhood)) {
      extend(level, next);
      addAdjacent(level, level.subset, next);
      grow(depth + 1, complement);
    }
  }

  private void emit(int depth, boolean complement) {
    Level level = levels[depth];
    int plan = table.find(level.key);
    if (plan < 0) {
      pairsLeft--;
    } else if (complement) {
      emitPair(level.set, level.key, plan);
    } else {
      emitSubgraph(depth, plan);
    }
  }

  /** Pairs the connected set at a level with each connected complement of higher nodes. */
  private void emitSubgraph(int depth, int plan) {
    subgraph = levels[depth];
    subgraphPlan = plan;
    Level around = levels[depth + 1];
    Level complement = levels[depth + 2];
    for (int word = 0; word < graph.words; word++) {
      around.set[word] = subgraph.set[word];
      around.adjacent[word] = subgraph.adjacent[word];
      around.excluded[word] = subgraph.set[word] | levels[0].excluded[word];
      complement.excluded[word] = around.excluded[word];
    }
    findNeighborhood(around);
    for (int word = 0; word < graph.words; word++) {
      for (long bits = around.neighborhood[word]; bits != 0; bits &= bits - 1) {
        int node = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        single[word] = Long.lowestOneBit(bits);
        emitPair(single, table.key(node), node);
        // Each complement is grown from its lowest neighbor, so lower ones are excluded as it goes.
        complement.excluded[word] |= single[word];
        if (!simple || degrees[node] > 1) {
          startAt(node, complement);
          grow(depth + 2, true);
        }
      }
      single[word] = 0;
    }
  }

  private void emitPair(long[] complement, long complementKey, int complementPlan) {
    pairsLeft--;
    long[] first = subgraph.set;
    long key = subgraph.key ^ complementKey;
    if (regular) {
      consider(key, first, subgraphPlan, complement, complementPlan, Hypergraph.Link.HASH);
    } else if (graph.isLoneAttachment(first)) {
      consider(key, complement, complementPlan, first, subgraphPlan, graph.link(complement, first));
    } else {
      consider(key, first, subgraphPlan, complement, complementPlan, graph.link(first, complement));
    }
  }

  private void consider(
      long key, long[] leftSet, int left, long[] rightSet, int right, Hypergraph.Link link) {
    if (link == Hypergraph.Link.NONE) {
      return;
    }
    int plan = table.find(key);
    if (plan < 0) {
      plan = addJoined(key, leftSet, left, rightSet, right);
    }
    double cost =
        table.cost(left) + table.cost(right) + costs.output(table.rows(plan), table.width(plan));
    if (cost < table.cost(plan)) {
      boolean symmetric = regular || !graph.isLoneAttachment(rightSet);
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

  private int addJoined(long key, long[] leftSet, int left, long[] rightSet, int right) {
    if (table.size() > MAX_SETS) {
      pairsLeft = -1;
    }
    double rows = cardinalities.join(leftSet, table.rows(left), rightSet, table.rows(right));
    return table.add(key, rows, table.width(left) + table.width(right));
  }

  /** Finds and counts the nodes that a set may grow by; a hyperedge is entered by its lowest. */
  private int findNeighborhood(Level level) {
    int count = NodeSets.difference(level.adjacent, level.excluded, level.neighborhood);
    if (simple) {
      return count;
    }
    pairsLeft -= 1 + graph.hyperedges.size() / 16;
    for (Hypergraph.Hyperedge edge : graph.hyperedges) {
      if (NodeSets.containsAll(level.set, edge.from())
          && !NodeSets.intersect(edge.to(), level.excluded)) {
        NodeSets.add(level.neighborhood, NodeSets.next(edge.to(), 0));
      }
    }
    return NodeSets.size(level.neighborhood);
  }

  private void extend(Level level, Level next) {
    NodeSets.union(level.set, level.subset, next.set);
    next.key = level.key ^ table.key(level.subset);
  }

  private void addAdjacent(Level level, long[] added, Level next) {
    for (int word = 0; word < added.length; word++) {
      long adjacent = level.adjacent[word];
      for (int part = 0; part < added.length; part++) {
        for (long bits = added[part]; bits != 0; bits &= bits - 1) {
          adjacent |= graph.neighbors[part * Long.SIZE + Long.numberOfTrailingZeros(bits)][word];
        }
      }
      next.adjacent[word] = adjacent;
    }
  }

  private void startAt(int node, Level level) {
    for (int word = 0; word < graph.words; word++) {
      level.set[word] = word == node >>> 6 ? 1L << node : 0;
      level.adjacent[word] = graph.neighbors[node][word];
    }
    level.key = table.key(node);
  }
}

package io.nightjar.compiler.joinorder;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders any graph quickly: joins the smallest tree to the partner that gives the fewest rows, over
 * and over. Where no edge is left it adds one, so the graph is connected afterwards.
 */
final class GreedyOrder {
  private static final int MAX_PARTNERS_TRIED = 32;

  @SuppressWarnings("ArrayRecordComponent")
  private record Tree(JoinTree order, long[] nodes, long[] adjacent, double rows) {}

  private final Hypergraph graph;
  private final Cardinalities cardinalities;
  private final List<Tree> trees = new ArrayList<>();

  GreedyOrder(Hypergraph graph, Cardinalities cardinalities) {
    this.graph = graph;
    this.cardinalities = cardinalities;
  }

  JoinTree solve() {
    for (int node = 0; node < graph.size; node++) {
      long[] nodes = new long[graph.words];
      NodeSets.add(nodes, node);
      trees.add(
          new Tree(
              new JoinTree.Leaf(node),
              nodes,
              graph.neighbors[node].clone(),
              cardinalities.rows(node)));
    }
    while (trees.size() > 1) {
      trees.sort(Comparator.comparingDouble(Tree::rows));
      if (!joinSmallest(Hypergraph.Link.HASH) && !joinSmallest(Hypergraph.Link.NESTED_LOOP)) {
        crossSmallest();
      }
    }
    return trees.get(0).order();
  }

  private boolean joinSmallest(Hypergraph.Link wanted) {
    for (int first = 0; first < trees.size(); first++) {
      Tree best = null;
      int bestPartner = -1;
      int tried = 0;
      for (int second = first + 1; second < trees.size() && tried < MAX_PARTNERS_TRIED; second++) {
        Tree joined = tryJoin(trees.get(first), trees.get(second), wanted);
        if (joined != null) {
          tried++;
          if (best == null || joined.rows() < best.rows()) {
            best = joined;
            bestPartner = second;
          }
        }
      }
      if (best != null) {
        trees.remove(bestPartner);
        trees.set(first, best);
        return true;
      }
    }
    return false;
  }

  private @Nullable Tree tryJoin(Tree first, Tree second, Hypergraph.Link wanted) {
    if (graph.hyperedges.isEmpty() && !NodeSets.intersect(first.adjacent(), second.nodes())) {
      return null;
    }
    boolean swap =
        graph.isLoneAttachment(first.nodes())
            || (!graph.isLoneAttachment(second.nodes())
                && NodeSets.size(first.nodes()) < NodeSets.size(second.nodes()));
    Tree left = swap ? second : first;
    Tree right = swap ? first : second;
    return graph.link(left.nodes(), right.nodes()) == wanted ? join(left, right) : null;
  }

  private void crossSmallest() {
    List<Tree> free =
        trees.stream().filter(tree -> !graph.isLoneAttachment(tree.nodes())).limit(2).toList();
    graph.connect(smallestNode(free.get(0)), smallestNode(free.get(1)), false);
    trees.removeAll(free);
    trees.add(join(free.get(0), free.get(1)));
  }

  private int smallestNode(Tree tree) {
    return BitSet.valueOf(tree.nodes()).stream()
        .boxed()
        .min(Comparator.comparingDouble(cardinalities::rows))
        .orElseThrow();
  }

  private Tree join(Tree left, Tree right) {
    Tree joined =
        new Tree(
            new JoinTree.Pair(left.order(), right.order()),
            new long[graph.words],
            new long[graph.words],
            cardinalities.join(left.nodes(), left.rows(), right.nodes(), right.rows()));
    NodeSets.union(left.nodes(), right.nodes(), joined.nodes());
    NodeSets.union(left.adjacent(), right.adjacent(), joined.adjacent());
    return joined;
  }
}

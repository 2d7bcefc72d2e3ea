package io.nightjar.compiler.joinorder;

import io.nightjar.compiler.cost.CostModel;

/** The nodes, size and cost of a join tree. The cost is infinite if the graph does not allow it. */
@SuppressWarnings("ArrayRecordComponent")
record PricedTree(long[] nodes, double rows, double width, double cost) {
  static PricedTree of(JoinTree tree, Hypergraph graph, Cardinalities sizes, CostModel costs) {
    if (tree instanceof JoinTree.Pair pair) {
      return of(pair.left(), graph, sizes, costs)
          .join(of(pair.right(), graph, sizes, costs), graph, sizes, costs);
    }
    int node = ((JoinTree.Leaf) tree).node();
    long[] nodes = new long[graph.words];
    NodeSets.add(nodes, node);
    return new PricedTree(nodes, sizes.rows(node), sizes.width(node), 0);
  }

  PricedTree join(PricedTree right, Hypergraph graph, Cardinalities sizes, CostModel costs) {
    double work =
        switch (NodeSets.intersect(nodes, right.nodes)
            ? Hypergraph.Link.NONE
            : graph.link(nodes, right.nodes)) {
          case NONE -> Double.POSITIVE_INFINITY;
          case NESTED_LOOP -> costs.nestedLoop(rows, right.rows);
          case HASH ->
              costs.hashJoin(
                  rows, width, right.rows, right.width, !graph.isLoneAttachment(right.nodes));
        };
    long[] both = new long[graph.words];
    NodeSets.union(nodes, right.nodes, both);
    double joinedRows = sizes.join(nodes, rows, right.nodes, right.rows);
    double joinedWidth = width + right.width;
    return new PricedTree(
        both,
        joinedRows,
        joinedWidth,
        cost + right.cost + work + costs.output(joinedRows, joinedWidth));
  }
}

package io.nightjar.compiler.joinorder;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The size of the join of any set of nodes. It does not depend on the order of the joins. */
final class Cardinalities {
  private static final double MIN_ROWS = 1e-100;
  private static final double MAX_ROWS = 1e100;

  /** What a condition multiplies the rows by once all of its nodes are joined. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Factor(int[] nodes, double value) {}

  /** Equal columns of several nodes, those with the fewest distinct values first. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Equivalence(int[] nodes, double[] distinct) {}

  private final double[] rows;
  private final double[] widths;
  private final List<List<Factor>> factors = new ArrayList<>();
  private final List<List<Equivalence>> equivalences = new ArrayList<>();

  Cardinalities(double[] rows, double[] widths) {
    this.rows = rows;
    this.widths = widths;
    for (int node = 0; node < rows.length; node++) {
      factors.add(new ArrayList<>());
      equivalences.add(new ArrayList<>());
    }
  }

  double rows(int node) {
    return rows[node];
  }

  double width(int node) {
    return widths[node];
  }

  void addFactor(BitSet nodes, double value) {
    Factor factor = new Factor(nodes.stream().toArray(), value);
    nodes.stream().forEach(node -> factors.get(node).add(factor));
  }

  /** Makes the join of some nodes have so many rows, and scales every join that holds it alike. */
  void correct(BitSet nodes, double trueRows) {
    long[] joined = new long[rows.length / Long.SIZE + 1];
    double estimate = 1;
    for (int node : nodes.stream().toArray()) {
      long[] next = new long[joined.length];
      next[node / Long.SIZE] = 1L << node;
      estimate = join(joined, estimate, next, rows[node]);
      joined[node / Long.SIZE] |= 1L << node;
    }
    addFactor(nodes, trueRows / estimate);
  }

  void addEquivalence(Map<Integer, Double> distinctByNode) {
    List<Map.Entry<Integer, Double>> members =
        distinctByNode.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList();
    Equivalence equivalence =
        new Equivalence(
            members.stream().mapToInt(Map.Entry::getKey).toArray(),
            members.stream().mapToDouble(Map.Entry::getValue).toArray());
    distinctByNode.keySet().forEach(node -> equivalences.get(node).add(equivalence));
  }

  /** The rows of the join of two disjoint sets. The work grows with the right one. */
  double join(long[] left, double leftRows, long[] right, double rightRows) {
    double joined = leftRows * rightRows;
    for (int node = NodeSets.next(right, 0); node >= 0; node = NodeSets.next(right, node + 1)) {
      for (Factor factor : factors.get(node)) {
        joined *= applyOnce(factor, node, left, right);
      }
      for (Equivalence equivalence : equivalences.get(node)) {
        int first = firstIn(equivalence.nodes(), right);
        int other = equivalence.nodes()[first] == node ? firstIn(equivalence.nodes(), left) : -1;
        if (other >= 0) {
          joined /= equivalence.distinct()[Math.max(first, other)];
        }
      }
    }
    return joined < MIN_ROWS ? MIN_ROWS : Math.min(joined, MAX_ROWS);
  }

  /** A factor counts at its first node on the right, if this join is the one that completes it. */
  private static double applyOnce(Factor factor, int node, long[] left, long[] right) {
    boolean spans = false;
    for (int member : factor.nodes()) {
      if (NodeSets.has(left, member)) {
        spans = true;
      } else if (member < node || !NodeSets.has(right, member)) {
        return 1;
      }
    }
    return spans ? factor.value() : 1;
  }

  private static int firstIn(int[] nodes, long[] set) {
    for (int index = 0; index < nodes.length; index++) {
      if (NodeSets.has(set, nodes[index])) {
        return index;
      }
    }
    return -1;
  }
}

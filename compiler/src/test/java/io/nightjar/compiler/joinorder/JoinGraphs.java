package io.nightjar.compiler.joinorder;

import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.util.ImmutableBitSet;

/** Join graphs of well-known and of random shapes. */
final class JoinGraphs {
  record Problem(Hypergraph graph, Cardinalities sizes) {}

  private JoinGraphs() {}

  static Problem chain(int size) {
    return tree(size, node -> node - 1);
  }

  static Problem star(int size) {
    return tree(size, node -> 0);
  }

  static Problem snowflake(int arms, int length) {
    return tree(1 + arms * length, node -> (node - 1) % length == 0 ? 0 : node - 1);
  }

  static Problem clique(int size) {
    Problem problem = unconnected(size, new Random(size));
    Map<Integer, Double> distinct = new TreeMap<>();
    for (int node = 0; node < size; node++) {
      distinct.put(node, problem.sizes().rows(node));
      for (int other = 0; other < node; other++) {
        problem.graph().connect(node, other, true);
      }
    }
    problem.sizes().addEquivalence(distinct);
    return problem;
  }

  /** Simple edges, hyperedges and attachments, not always connected. */
  static Problem random(int size, Random random) {
    Problem problem = unconnected(size, random);
    for (int node = 1; node < size; node++) {
      if (random.nextInt(5) == 0) {
        BitSet required = nodes(random.nextInt(node), random.nextInt(node));
        problem.graph().attach(node, required, random.nextInt(8) > 0);
        required.set(node);
        problem.sizes().addFactor(required, random.nextDouble() / problem.sizes().rows(node));
      }
    }
    for (int edges = random.nextInt(2 * size); edges > 0; edges--) {
      BitSet first = randomSide(size, random);
      BitSet second = randomSide(size, random);
      if (!first.intersects(second)) {
        problem.graph().connect(first, second, random.nextInt(8) > 0);
        first.or(second);
        problem.sizes().addFactor(first, Math.pow(10, -4 * random.nextDouble()));
      }
    }
    return problem;
  }

  private static Problem tree(int size, IntUnaryOperator parent) {
    Problem problem = unconnected(size, new Random(size));
    for (int node = 1; node < size; node++) {
      problem.graph().connect(node, parent.applyAsInt(node), true);
      problem
          .sizes()
          .addFactor(nodes(node, parent.applyAsInt(node)), 0.9 / problem.sizes().rows(node));
    }
    return problem;
  }

  private static Problem unconnected(int size, Random random) {
    double[] rows = random.doubles(size, 1, 7).map(digits -> Math.pow(10, digits)).toArray();
    return new Problem(
        new Hypergraph(size), new Cardinalities(rows, random.doubles(size, 8, 80).toArray()));
  }

  private static BitSet randomSide(int size, Random random) {
    return nodes(
        random.ints(random.nextInt(4) == 0 ? 1 + random.nextInt(3) : 1, 0, size).toArray());
  }

  private static BitSet nodes(int... members) {
    return ImmutableBitSet.of(members).toBitSet();
  }
}

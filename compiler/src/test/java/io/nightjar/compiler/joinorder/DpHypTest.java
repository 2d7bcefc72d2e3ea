package io.nightjar.compiler.joinorder;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.compiler.cost.CostModel;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DpHypTest {
  private static final CostModel COSTS =
      new CostModel(Coefficients.DEFAULT, 64 << 20, Long.MAX_VALUE);

  @Test
  void findsTheCostThatBruteForceFinds() {
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      JoinGraphs.Problem problem = JoinGraphs.random(2 + random.nextInt(8), random);
      JoinTree greedy = new GreedyOrder(problem.graph(), problem.sizes()).solve();
      JoinTree exact = new DpHyp(problem.graph(), problem.sizes(), COSTS).solve();

      double best = bruteForce(problem);
      assertThat(price(problem, exact).cost() / best)
          .as("seed %d", seed)
          .isBetween(1 - 1e-9, 1 + 1e-9);
      assertThat(price(problem, greedy).cost())
          .as("seed %d", seed)
          .isFinite()
          .isGreaterThan(best * (1 - 1e-9));
    }
  }

  @Test
  void ordersMoreTablesThanOneWordHolds() {
    JoinGraphs.Problem chain = JoinGraphs.chain(130);
    JoinTree exact = new DpHyp(chain.graph(), chain.sizes(), COSTS).solve();

    assertThat(leaves(exact))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 130).boxed().toList());
  }

  @Test
  void leavesAGraphPastItsBudgetToTheFallback() {
    for (JoinGraphs.Problem problem :
        List.of(JoinGraphs.star(1000), JoinGraphs.chain(1000), JoinGraphs.clique(100))) {
      assertThat(new DpHyp(problem.graph(), problem.sizes(), COSTS).solve()).isNull();
      assertThat(leaves(new GreedyOrder(problem.graph(), problem.sizes()).solve()))
          .doesNotHaveDuplicates()
          .hasSize(problem.graph().size);
    }
  }

  private record Priced(long nodes, double rows, double width, double cost) {}

  /** Tries every split of every subset. */
  private static double bruteForce(JoinGraphs.Problem problem) {
    Priced[] best = new Priced[1 << problem.graph().size];
    for (int set = 1; set < best.length; set++) {
      if (Integer.bitCount(set) == 1) {
        best[set] = price(problem, new JoinTree.Leaf(Integer.numberOfTrailingZeros(set)));
      }
      for (int left = (set - 1) & set; left > 0; left = (left - 1) & set) {
        Priced joined = join(problem, best[left], best[set ^ left]);
        if (best[set] == null || joined.cost() < best[set].cost()) {
          best[set] = joined;
        }
      }
    }
    return best[best.length - 1].cost();
  }

  private static Priced price(JoinGraphs.Problem problem, JoinTree tree) {
    if (tree instanceof JoinTree.Pair pair) {
      return join(problem, price(problem, pair.left()), price(problem, pair.right()));
    }
    int node = ((JoinTree.Leaf) tree).node();
    return new Priced(1L << node, problem.sizes().rows(node), problem.sizes().width(node), 0);
  }

  private static Priced join(JoinGraphs.Problem problem, Priced left, Priced right) {
    long[] leftSet = {left.nodes()};
    long[] rightSet = {right.nodes()};
    double rows = problem.sizes().join(leftSet, left.rows(), rightSet, right.rows());
    double width = left.width() + right.width();
    double work =
        switch (problem.graph().link(leftSet, rightSet)) {
          case NONE -> Double.POSITIVE_INFINITY;
          case NESTED_LOOP -> COSTS.nestedLoop(left.rows(), right.rows());
          case HASH ->
              COSTS.hashJoin(
                  left.rows(),
                  left.width(),
                  right.rows(),
                  right.width(),
                  !problem.graph().isLoneAttachment(rightSet));
        };
    return new Priced(
        left.nodes() | right.nodes(),
        rows,
        width,
        left.cost() + right.cost() + work + COSTS.output(rows, width));
  }

  private static List<Integer> leaves(JoinTree tree) {
    return tree instanceof JoinTree.Pair pair
        ? Relations.concat(leaves(pair.left()), leaves(pair.right()))
        : List.of(((JoinTree.Leaf) tree).node());
  }
}

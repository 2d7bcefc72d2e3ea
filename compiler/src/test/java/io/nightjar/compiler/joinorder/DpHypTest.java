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

  /** Tries every split of every subset. */
  private static double bruteForce(JoinGraphs.Problem problem) {
    PricedTree[] best = new PricedTree[1 << problem.graph().size];
    for (int set = 1; set < best.length; set++) {
      if (Integer.bitCount(set) == 1) {
        best[set] = price(problem, new JoinTree.Leaf(Integer.numberOfTrailingZeros(set)));
      }
      for (int left = (set - 1) & set; left > 0; left = (left - 1) & set) {
        PricedTree joined =
            best[left].join(best[set ^ left], problem.graph(), problem.sizes(), COSTS);
        if (best[set] == null || joined.cost() < best[set].cost()) {
          best[set] = joined;
        }
      }
    }
    return best[best.length - 1].cost();
  }

  private static PricedTree price(JoinGraphs.Problem problem, JoinTree tree) {
    return PricedTree.of(tree, problem.graph(), problem.sizes(), COSTS);
  }

  private static List<Integer> leaves(JoinTree tree) {
    return tree instanceof JoinTree.Pair pair
        ? Relations.concat(leaves(pair.left()), leaves(pair.right()))
        : List.of(((JoinTree.Leaf) tree).node());
  }
}

package io.nightjar.compiler.joinorder;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.compiler.cost.CostModel;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Prints the time that ordering takes for graphs of known shapes, warm, as the best of five. */
class JoinOrderBenchmark {
  @Test
  void printTimes() {
    Map<String, JoinGraphs.Problem> problems = new LinkedHashMap<>();
    problems.put("chain of 300", JoinGraphs.chain(300));
    problems.put("snowflake of 36", JoinGraphs.snowflake(7, 5));
    problems.put("star of 22", JoinGraphs.star(22));
    problems.put("clique of 16", JoinGraphs.clique(16));
    problems.put("chain of 1000", JoinGraphs.chain(1000));
    problems.put("snowflake of 1000", JoinGraphs.snowflake(9, 111));
    problems.put("star of 1000", JoinGraphs.star(1000));
    problems.put("clique of 1000", JoinGraphs.clique(1000));
    problems.forEach(
        (name, problem) -> {
          long best = Long.MAX_VALUE;
          boolean exact = false;
          for (int repeat = 0; repeat < 5; repeat++) {
            long start = System.nanoTime();
            new GreedyOrder(problem.graph(), problem.sizes()).solve();
            exact =
                new DpHyp(
                            problem.graph(),
                            problem.sizes(),
                            new CostModel(Coefficients.DEFAULT, 1 << 30, Long.MAX_VALUE))
                        .solve()
                    != null;
            best = Math.min(best, System.nanoTime() - start);
          }
          assertThat(exact).as(name).isEqualTo(problem.graph().size < 1000);
          System.out.printf(
              "%-18s %-8s %5d ms%n", name, exact ? "exact" : "fallback", best / 1_000_000);
        });
  }
}

package io.nightjar.compiler.plan;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.profile.OperatorCounts;
import io.nightjar.stages.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An operator in its place in a stage, as EXPLAIN shows it.
 *
 * @param plan with the number, where a {@link Profile} has its counts
 * @param inputs without the projections that only pick columns; for a shuffle, its maps
 */
record StageOperator(
    Operator operator, PlanNode node, int plan, int number, List<StageOperator> inputs) {
  /** The last operator of each kind of task that writes the stage's output. */
  static List<StageOperator> roots(Cut cut) {
    Walk walk = new Walk(cut.stage());
    Stage.ReduceWork reduce = cut.stage().reduce();
    return reduce == null
        ? walk.maps(cut.fragment().pipelines())
        : List.of(walk.place(cut.fragment().root(), reduce.plan(), Profile.REDUCE));
  }

  /** This operator and all below it. */
  Stream<StageOperator> all() {
    List<StageOperator> all = new ArrayList<>(List.of(this));
    for (int next = 0; next < all.size(); next++) {
      all.addAll(all.get(next).inputs);
    }
    return all.stream();
  }

  OperatorCounts counts(Profile profile) {
    return profile.tasks(plan).operators().get(number);
  }

  /** Its time without that of its inputs. */
  long ownNanos(Profile profile) {
    long below =
        inputs.stream()
            .filter(input -> input.plan == plan)
            .mapToLong(input -> input.counts(profile).nanos())
            .sum();
    return Math.max(0, counts(profile).nanos() - below);
  }

  /** Meets operators and maps in the order in which {@link StageAssembler} did. */
  private static final class Walk {
    private final Stage stage;
    private final Map<Integer, Integer> operatorsByPlan = new HashMap<>();
    private int nextMap;

    Walk(Stage stage) {
      this.stage = stage;
    }

    List<StageOperator> maps(List<Operator.Pipeline> pipelines) {
      List<StageOperator> roots = new ArrayList<>();
      for (Operator.Pipeline pipeline : pipelines) {
        int map = nextMap++;
        roots.add(place(pipeline.root(), stage.maps().get(map).plan(), map));
      }
      return roots;
    }

    StageOperator place(Operator operator, PlanNode node, int plan) {
      int number = operatorsByPlan.merge(plan, 1, Integer::sum) - 1;
      List<StageOperator> inputs = new ArrayList<>();
      if (operator instanceof Operator.Shuffle shuffle) {
        inputs.addAll(maps(shuffle.maps()));
      } else if (operator instanceof Operator.Step step) {
        for (Operator input : step.inputs()) {
          inputs.add(place(input, node.inputs().get(inputs.size()), plan));
        }
      }
      boolean onlyPicks =
          node instanceof PlanNode.Project project
              && project.columns().stream().allMatch(Expr.Column.class::isInstance);
      return onlyPicks ? inputs.get(0) : new StageOperator(operator, node, plan, number, inputs);
    }
  }
}

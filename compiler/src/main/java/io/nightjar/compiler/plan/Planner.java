package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.cost.Experience;
import io.nightjar.compiler.rewrite.ColumnPruner;
import io.nightjar.compiler.rewrite.CommonSubplans;
import io.nightjar.compiler.rewrite.FilterPushdown;
import io.nightjar.stages.graph.Sink;
import org.apache.calcite.rel.RelNode;

/** Optimizes a bound query and cuts it into stages. */
public final class Planner {
  private Planner() {}

  /** Lists every file that the query will read before it returns. */
  public static QueryPlan plan(
      Algebra algebra, RelNode query, Sink sink, Resources resources, Experience experience) {
    PlanningContext context = PlanningContext.of(algebra.session(), resources, experience);
    RelNode filtered = new FilterPushdown(algebra.simplifier()).rewrite(query);
    context.estimator().memory().recall(filtered);
    RelNode pruned =
        ColumnPruner.prune(
            resources.optimizes() ? CommonSubplans.share(filtered, context.estimator()) : filtered);
    return new AdaptivePlan(Round.ordering(pruned, sink, context));
  }
}

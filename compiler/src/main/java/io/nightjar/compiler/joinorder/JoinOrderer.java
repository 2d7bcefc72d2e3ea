package io.nightjar.compiler.joinorder;

import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Rewriter;
import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimator;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;

/** Gives every cluster of joins its cheapest order. */
public final class JoinOrderer extends Rewriter {
  /** How the order of one cluster was found, and its cost in nanoseconds of one core. */
  public record Search(int inputs, boolean exact, double cost) {}

  private final Estimator estimator;
  private final CostModel costs;
  private final List<Search> searches = new ArrayList<>();

  public JoinOrderer(Estimator estimator, CostModel costs) {
    this.estimator = estimator;
    this.costs = costs;
  }

  public List<Search> searches() {
    return List.copyOf(searches);
  }

  @Override
  protected RelNode visit(RelNode relation) {
    if (!JoinCluster.startsAt(relation)) {
      return rewriteInputs(relation);
    }
    JoinCluster cluster = new JoinCluster(relation, input -> measuredFirst(rewrite(input)));
    GraphBuilder built = new GraphBuilder(cluster, estimator);
    JoinTree greedy = new GreedyOrder(built.graph, built.cardinalities).solve();
    JoinTree best = new DpHyp(built.graph, built.cardinalities, costs).solve();
    JoinTree chosen = best == null ? greedy : best;
    searches.add(
        new Search(
            cluster.inputs.size(),
            best != null,
            PricedTree.of(chosen, built.graph, built.cardinalities, costs).cost()));
    return new JoinAssembler(cluster).assemble(chosen);
  }

  /** The share of a large aggregation that HAVING keeps is a guess, so it is computed first. */
  private RelNode measuredFirst(RelNode input) {
    RelNode below = input instanceof Project project ? project.getInput() : input;
    boolean guessed =
        below instanceof Filter filter
            && Relations.isGrouped(filter.getInput())
            && !costs.isCheapToBuild(estimator.of(filter.getInput()));
    return guessed ? new PersistRel(input) : input;
  }
}

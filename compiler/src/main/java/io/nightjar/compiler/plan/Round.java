package io.nightjar.compiler.plan;

import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Rewriter;
import io.nightjar.compiler.algebra.ValuesRel;
import io.nightjar.compiler.joinorder.JoinOrderer;
import io.nightjar.compiler.rewrite.ColumnPruner;
import io.nightjar.compiler.rewrite.EagerAggregation;
import io.nightjar.compiler.rewrite.EmptyBranches;
import io.nightjar.compiler.rewrite.SemiJoinReduction;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;

/** What is left of a query, planned from the sizes measured so far. */
final class Round {
  /** Joins are ordered again when a stage's rows are off by more than this factor. */
  private static final double SURPRISE = 2;

  final List<Cut> cuts;
  final List<JoinOrderer.Search> searches;
  final PlanningContext context;

  private final RelNode query;
  private final Sink sink;

  private Round(
      RelNode query, Sink sink, PlanningContext context, List<JoinOrderer.Search> searches) {
    this.query = query;
    this.sink = sink;
    this.context = context;
    this.searches = searches;
    cuts = StageCutter.cut(query, sink, context);
  }

  static Round ordering(RelNode query, Sink sink, PlanningContext context) {
    if (!context.resources().optimizes()) {
      return new Round(query, sink, context, List.of());
    }
    JoinOrderer orderer = new JoinOrderer(context.estimator(), context.costs());
    RelNode ordered = orderer.rewrite(query);
    if (!orderer.searches().isEmpty()) {
      ordered =
          new EagerAggregation(context.estimator(), context.session())
              .rewrite(ColumnPruner.prune(ordered));
      ordered = new SemiJoinReduction(context.estimator(), context.costs()).rewrite(ordered);
    }
    return new Round(ordered, sink, context, orderer.searches());
  }

  Stage result() {
    return Util.last(cuts).stage();
  }

  /** The stages to run now, apart from the result: those that need no other of this round. */
  List<Cut> wave() {
    List<Cut> inner = Util.skipLast(cuts);
    Set<String> pending = inner.stream().map(cut -> cut.stage().id()).collect(Collectors.toSet());
    List<Cut> ready =
        inner.stream()
            .filter(cut -> Collections.disjoint(cut.stage().inputStageIds(), pending))
            .toList();
    return ready.stream().anyMatch(Cut::urgent)
        ? ready.stream().filter(Cut::urgent).toList()
        : ready;
  }

  /** The round after this one's wave has finished. */
  Round next(Map<String, StageSize> finished) {
    IdentityHashMap<RelNode, RelNode> replacements = new IdentityHashMap<>();
    boolean surprised = false;
    for (Cut cut : wave()) {
      StageSize size = requireNonNull(finished.get(cut.stage().id()));
      RelNode computed =
          cut.replaced() instanceof PersistRel ? cut.replaced() : cut.fragment().relation();
      double expected = context.estimator().of(computed).rows();
      context.estimator().memory().observe(computed, expected, size.rows());
      double ratio = Math.max(1, size.rows()) / expected;
      surprised |= ratio > SURPRISE || ratio < 1 / SURPRISE;
      RelNode output =
          size.rows() == 0
              ? ValuesRel.emptyLike(computed)
              : new MeasuredRel(computed, cut.stage().id(), size, cut.sampleColumns());
      replacements.put(cut.replaced(), EmptyBranches.simplify(cut.remainder().apply(output)));
    }
    RelNode remaining = new Substitution(replacements).rewrite(query);
    return surprised
        ? ordering(remaining, sink, context)
        : new Round(remaining, sink, context, searches);
  }

  private static final class Substitution extends Rewriter {
    private final IdentityHashMap<RelNode, RelNode> replacements;

    Substitution(IdentityHashMap<RelNode, RelNode> replacements) {
      this.replacements = replacements;
    }

    @Override
    protected RelNode visit(RelNode relation) {
      RelNode replacement = replacements.get(relation);
      return replacement == null ? EmptyBranches.simplify(rewriteInputs(relation)) : replacement;
    }

    @Override
    protected RelNode visitPersisted(RelNode relation) {
      return visit(relation);
    }
  }
}

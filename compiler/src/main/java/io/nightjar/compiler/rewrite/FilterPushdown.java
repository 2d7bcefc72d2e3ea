package io.nightjar.compiler.rewrite;

import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.algebra.LeafRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Rewriter;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.Simplifier;
import io.nightjar.compiler.algebra.UnaryRel;
import io.nightjar.compiler.algebra.ValuesRel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Moves every condition as near to its scan as it can go, in one pass from the top.
 *
 * <p>Conditions stay in the order in which the query would have tested them.
 */
public final class FilterPushdown extends Rewriter {
  /** A condition is not copied through a projection that would make it larger than this. */
  private static final int MAX_INLINED_CALLS = 64;

  private final Simplifier simplifier;

  public FilterPushdown(Simplifier simplifier) {
    this.simplifier = simplifier;
  }

  @Override
  protected RelNode visit(RelNode relation) {
    return push(relation, List.of());
  }

  /** The relation's rows that meet some deterministic conditions. */
  RelNode push(RelNode relation, List<RexNode> conditions) {
    List<RexNode> conjuncts = normalize(conditions);
    if (conjuncts.stream().anyMatch(conjunct -> Scalars.literal(conjunct) != null)) {
      return ValuesRel.emptyLike(relation);
    }
    if (relation instanceof Filter filter) {
      return throughFilter(filter, conjuncts);
    }
    if (relation instanceof Join join) {
      return new JoinPushdown(this, join).push(conjuncts);
    }
    if (relation instanceof Union) {
      return EmptyBranches.simplify(Relations.mapInputs(relation, input -> push(input, conjuncts)));
    }
    if (relation instanceof ScanRel scan) {
      return intoScan(scan, conjuncts);
    }
    if (relation instanceof LeafRel || relation instanceof PersistRel) {
      return filter(relation instanceof LeafRel ? relation : rewrite(relation), conjuncts);
    }
    List<RexNode> below = new ArrayList<>();
    List<RexNode> above = new ArrayList<>();
    for (RexNode conjunct : conjuncts) {
      // One that may fail must not overtake an earlier one, which could be its guard.
      RexNode moved =
          above.isEmpty() || Scalars.cannotFail(conjunct) ? overInput(relation, conjunct) : null;
      if (moved == null) {
        above.add(conjunct);
      } else {
        below.add(moved);
      }
    }
    return filter(
        EmptyBranches.simplify(Relations.mapInputs(relation, input -> push(input, below))), above);
  }

  /** Simplified conjuncts without repeats, with what an OR's alternatives share taken out. */
  List<RexNode> normalize(List<RexNode> conditions) {
    Set<RexNode> conjuncts = new LinkedHashSet<>();
    for (RexNode condition : conditions) {
      for (RexNode conjunct : Scalars.conjuncts(simplifier.simplify(condition))) {
        conjuncts.addAll(Scalars.factors(conjunct));
      }
    }
    return new ArrayList<>(conjuncts);
  }

  static RelNode filter(RelNode input, List<RexNode> conjuncts) {
    return EmptyBranches.simplify(Relations.filter(input, conjuncts));
  }

  private RelNode throughFilter(Filter filter, List<RexNode> later) {
    List<RexNode> own = Scalars.conjuncts(filter.getCondition());
    int movable = (int) own.stream().takeWhile(RexUtil::isDeterministic).count();
    return movable == own.size()
        ? push(filter.getInput(), Relations.concat(own, later))
        : filter(
            push(filter.getInput(), own.subList(0, movable)),
            Relations.concat(Util.skip(own, movable), later));
  }

  private static RelNode intoScan(ScanRel scan, List<RexNode> conjuncts) {
    int stored = scan.table.storedColumns().size();
    List<RexNode> onPartitions = Scalars.conjuncts(scan.partitionFilter);
    List<RexNode> onRows = new ArrayList<>();
    for (RexNode conjunct : conjuncts) {
      int first = Scalars.columnsUsed(conjunct).nextSetBit(0);
      if (first >= 0 && scan.columns.get(first) >= stored) {
        onPartitions.add(Scalars.remap(conjunct, column -> scan.columns.get(column) - stored));
      } else {
        onRows.add(conjunct);
      }
    }
    return Relations.filter(
        new ScanRel(scan.getCluster(), scan.table, scan.columns, Scalars.and(onPartitions)),
        onRows);
  }

  /** The condition over an operator's input, if testing it there gives the same rows. */
  private static @Nullable RexNode overInput(RelNode operator, RexNode conjunct) {
    if (operator instanceof Project project) {
      if (!project.getProjects().stream().allMatch(RexUtil::isDeterministic)) {
        return null;
      }
      RexNode inlined = Scalars.inline(conjunct, project.getProjects());
      return callsIn(inlined) - callsIn(conjunct) <= MAX_INLINED_CALLS ? inlined : null;
    }
    Map<Integer, Integer> sources = new HashMap<>();
    for (int column : Scalars.columnsUsed(conjunct)) {
      sources.put(column, ((UnaryRel) operator).filterableSource(column));
    }
    return sources.isEmpty() || sources.containsValue(-1)
        ? null
        : Scalars.remap(conjunct, column -> requireNonNull(sources.get(column)));
  }

  private static int callsIn(RexNode expression) {
    List<RexNode> operands = Scalars.operands(expression);
    return operands.isEmpty() ? 0 : 1 + operands.stream().mapToInt(FilterPushdown::callsIn).sum();
  }
}

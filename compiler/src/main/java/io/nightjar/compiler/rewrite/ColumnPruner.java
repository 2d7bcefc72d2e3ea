package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.ExpandRel;
import io.nightjar.compiler.algebra.LeafRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.UnaryRel;
import io.nightjar.compiler.algebra.ValuesRel;
import io.nightjar.compiler.algebra.WindowRel;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Removes the columns, and the calls that compute them, that nothing reads. */
public final class ColumnPruner {
  /** The columns that any reader has wanted of each persisted relation. */
  private final IdentityHashMap<RelNode, ImmutableBitSet> persistedColumns =
      new IdentityHashMap<>();

  private final IdentityHashMap<RelNode, RelNode> persisted = new IdentityHashMap<>();
  private boolean settled;

  private ColumnPruner() {}

  /** Goes over the query again until no reader wants more of a persisted relation. */
  public static RelNode prune(RelNode query) {
    ColumnPruner pruner = new ColumnPruner();
    RelNode pruned;
    do {
      pruner.settled = true;
      pruner.persisted.clear();
      pruned = pruner.prune(query, ImmutableBitSet.range(Relations.width(query)));
    } while (!pruner.settled);
    return pruned;
  }

  /** The relation with exactly the wanted columns, in their order. */
  private RelNode prune(RelNode relation, ImmutableBitSet wanted) {
    if (relation instanceof Project project) {
      List<RexNode> kept = pick(project.getProjects(), wanted);
      ImmutableBitSet used = Scalars.columnsUsed(kept);
      return Relations.project(prune(project.getInput(), used), Scalars.remap(kept, used::indexOf));
    }
    if (relation instanceof Filter filter) {
      ImmutableBitSet used = wanted.union(Scalars.columnsUsed(filter.getCondition()));
      RexNode condition = Scalars.remap(filter.getCondition(), used::indexOf);
      return narrow(
          Relations.filter(prune(filter.getInput(), used), List.of(condition)), used, wanted);
    }
    if (relation instanceof Join join) {
      return pruneJoin(join, wanted);
    }
    if (relation instanceof Union) {
      return Relations.union(
          relation.getInputs().stream().map(input -> prune(input, wanted)).toList());
    }
    if (relation instanceof ScanRel scan) {
      return new ScanRel(
          scan.getCluster(), scan.table, pick(scan.columns, wanted), scan.partitionFilter);
    }
    if (relation instanceof LeafRel) {
      return Relations.select(relation, wanted.asList());
    }
    if (relation instanceof PersistRel) {
      return prunePersisted(relation, wanted);
    }
    if (relation instanceof AggregateRel aggregate) {
      return pruneAggregate(aggregate, wanted);
    }
    if (relation instanceof ExpandRel expand) {
      return withPrunedInput(
          new ExpandRel(
              expand.getInput(),
              expand.projections.stream().map(columns -> pick(columns, wanted)).toList()));
    }
    return prunePassingOn((UnaryRel) relation, wanted);
  }

  private RelNode prunePersisted(RelNode relation, ImmutableBitSet wanted) {
    ImmutableBitSet kept = persistedColumns.merge(relation, wanted, ImmutableBitSet::union);
    RelNode pruned = persisted.get(relation);
    if (pruned == null || Relations.width(pruned) < kept.cardinality()) {
      settled &= pruned == null;
      pruned = new PersistRel(prune(relation.getInput(0), kept));
      persisted.put(relation, pruned);
    }
    return narrow(pruned, kept, wanted);
  }

  private RelNode pruneJoin(Join join, ImmutableBitSet wanted) {
    int leftWidth = Relations.width(join.getLeft());
    ImmutableBitSet used = wanted.union(Scalars.columnsUsed(join.getCondition()));
    ImmutableBitSet onLeft = used.get(0, leftWidth);
    RelNode joined =
        Relations.join(
            prune(join.getLeft(), onLeft),
                prune(join.getRight(), used.except(onLeft).shift(-leftWidth)),
            join.getJoinType(), List.of(Scalars.remap(join.getCondition(), used::indexOf)));
    return narrow(joined, used, wanted);
  }

  private RelNode pruneAggregate(AggregateRel aggregate, ImmutableBitSet wanted) {
    int keys = aggregate.keys.size();
    ImmutableBitSet kept = wanted.union(ImmutableBitSet.range(keys));
    ImmutableBitSet calls = kept.except(ImmutableBitSet.range(keys)).shift(-keys);
    if (kept.isEmpty()) {
      return new ValuesRel(aggregate.getCluster(), List.of(), List.of(List.of()));
    }
    return narrow(
        withPrunedInput(
            new AggregateRel(
                aggregate.getInput(),
                aggregate.step,
                aggregate.keys,
                pick(aggregate.calls, calls))),
        kept,
        wanted);
  }

  /** An operator that gives its input's columns, followed by any of its own. */
  private RelNode prunePassingOn(UnaryRel operator, ImmutableBitSet wanted) {
    int inputWidth = Relations.width(operator.getInput());
    ImmutableBitSet passed = wanted.get(0, inputWidth);
    ImmutableBitSet own = ImmutableBitSet.range(inputWidth, Relations.width(operator));
    UnaryRel kept = operator;
    if (operator instanceof WindowRel window) {
      own = wanted.except(passed);
      if (own.isEmpty()) {
        return prune(window.getInput(), wanted);
      }
      kept =
          new WindowRel(
              window.getInput(),
              window.partitionKeys,
              window.order,
              pick(window.calls, own.shift(-inputWidth)));
    }
    ImmutableBitSet used = passed.union(kept.columnsUsed());
    return narrow(kept.over(prune(kept.getInput(), used), used::indexOf), used.union(own), wanted);
  }

  private RelNode withPrunedInput(UnaryRel operator) {
    ImmutableBitSet used = operator.columnsUsed();
    return operator.over(prune(operator.getInput(), used), used::indexOf);
  }

  private static RelNode narrow(RelNode relation, ImmutableBitSet present, ImmutableBitSet wanted) {
    return Relations.select(relation, wanted.asList().stream().map(present::indexOf).toList());
  }

  private static <T> List<T> pick(List<T> items, ImmutableBitSet positions) {
    return positions.toList().stream().map(items::get).toList();
  }
}

package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.LeafRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Rewriter;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.UnaryRel;
import io.nightjar.compiler.cost.Estimator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/**
 * Computes a subplan once when it occurs several times and gives far fewer rows than it reads.
 *
 * <p>It follows filter pushdown, so uses of one CTE that filter it differently stay apart as far
 * down as they differ.
 */
public final class CommonSubplans extends Rewriter {
  /** Below this many rows read, one more stage costs more than doing the work twice. */
  private static final double MIN_ROWS_READ = 200_000;

  private static final double MAX_SHARE_KEPT = 0.25;

  private final Estimator estimator;
  private final IdentityHashMap<RelNode, Integer> shapes = new IdentityHashMap<>();
  private final Map<List<Object>, Integer> shapeNumbers = new HashMap<>();
  private final Map<Integer, Integer> readers = new HashMap<>();
  private final Map<Integer, RelNode> shared = new HashMap<>();

  private CommonSubplans(Estimator estimator) {
    this.estimator = estimator;
  }

  public static RelNode share(RelNode query, Estimator estimator) {
    CommonSubplans pass = new CommonSubplans(estimator);
    pass.countReaders(query);
    return pass.rewrite(query);
  }

  @Override
  protected RelNode visit(RelNode relation) {
    int shape = shapeOf(relation);
    RelNode once = shared.get(shape);
    if (once == null && readers.getOrDefault(shape, 0) > 1 && pays(relation)) {
      once = new PersistRel(rewriteInputs(relation));
      shared.put(shape, once);
    }
    return once == null ? rewriteInputs(relation) : once;
  }

  private boolean pays(RelNode relation) {
    if (!Relations.isRepeatable(relation) || !blocks(relation)) {
      return false;
    }
    double read = rowsRead(relation);
    return read >= MIN_ROWS_READ
        && estimator.of(relation).rows()
            <= read * (Relations.isGrouped(relation) ? 1 : MAX_SHARE_KEPT);
  }

  private static boolean blocks(RelNode relation) {
    return !(relation instanceof PersistRel)
        && (relation instanceof Join
            || Relations.isGrouped(relation)
            || relation.getInputs().stream().anyMatch(CommonSubplans::blocks));
  }

  private double rowsRead(RelNode relation) {
    return relation instanceof LeafRel || relation instanceof PersistRel
        ? estimator.of(relation).rows()
        : relation.getInputs().stream().mapToDouble(this::rowsRead).sum();
  }

  /** What lies under a repeated subplan is counted once, since it may be computed once. */
  private void countReaders(RelNode relation) {
    if (readers.merge(shapeOf(relation), 1, Integer::sum) == 1) {
      relation.getInputs().forEach(this::countReaders);
    }
  }

  /** A number that relations share if they are built alike. */
  private int shapeOf(RelNode relation) {
    Integer shape = shapes.get(relation);
    if (shape == null) {
      List<Object> key =
          List.of(
              relation.getClass(),
              settingsOf(relation),
              Relations.expressions(relation),
              relation.getInputs().stream().map(this::shapeOf).toList());
      shape = shapeNumbers.computeIfAbsent(key, unused -> shapeNumbers.size());
      shapes.put(relation, shape);
    }
    return shape;
  }

  private static Object settingsOf(RelNode relation) {
    if (relation instanceof UnaryRel operator) {
      return operator.settings();
    }
    if (relation instanceof ScanRel scan) {
      return List.of(scan.table, scan.columns, scan.partitionFilter);
    }
    if (relation instanceof Join join) {
      return join.getJoinType();
    }
    return relation instanceof LeafRel ? relation.getId() : "";
  }
}

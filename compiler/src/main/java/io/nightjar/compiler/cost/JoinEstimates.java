package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;

/** Estimates one join from its inputs. */
public final class JoinEstimates {
  /** Even where every key seems to match, an anti join is there because some do not. */
  private static final double MIN_UNMATCHED = 0.1;

  private JoinEstimates() {}

  public static Estimate of(JoinRelType type, JoinKeys keys, Estimate left, Estimate right) {
    List<Estimate.Column> leftKeys =
        keys.left().stream().map(key -> ColumnEstimates.of(key, left)).toList();
    List<Estimate.Column> rightKeys =
        keys.right().stream().map(key -> ColumnEstimates.of(key, right)).toList();
    double residual = Selectivity.of(Scalars.and(keys.residual()), left.beside(right, left.rows()));
    double partners = right.rows() * Selectivity.ofKeys(leftKeys, rightKeys) * residual;
    double covered = 1;
    for (int key = 0; key < leftKeys.size(); key++) {
      covered =
          Math.min(
              covered,
              rightKeys.get(key).distinct()
                  / Keys.facing(leftKeys.get(key), List.of(rightKeys.get(key))).distinct());
    }
    double matched = Math.min(covered, partners);
    return switch (type) {
      case SEMI -> withMatchedKeys(left.withRows(left.rows() * matched), keys, right);
      case ANTI -> left.withRows(left.rows() * Math.max(MIN_UNMATCHED, 1 - matched));
      case LEFT -> left.beside(right, left.rows() * (partners + 1 - matched));
      case FULL ->
          left.beside(right, Math.max(right.rows(), left.rows() * (partners + 1 - matched)));
      default -> left.beside(right, left.rows() * partners);
    };
  }

  private static Estimate withMatchedKeys(Estimate left, JoinKeys keys, Estimate right) {
    List<Estimate.Column> columns = new ArrayList<>(left.columns());
    for (JoinKeys.Key key : keys.keys()) {
      if (key.left() instanceof RexInputRef column) {
        columns.set(
            column.getIndex(),
            left.column(column.getIndex())
                .atMost(ColumnEstimates.of(key.right(), right).atMost(right.rows()).distinct()));
      }
    }
    return new Estimate(left.rows(), columns);
  }
}

package io.nightjar.compiler.algebra;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join's condition as equalities between its sides, and the rest.
 *
 * @param residual conditions over the left columns, then the right ones
 */
public record JoinKeys(List<Key> keys, List<RexNode> residual) {
  /** An equality. Each expression reads the columns of its own side, numbered from 0. */
  public record Key(RexNode left, RexNode right, boolean nullSafe) {}

  public static JoinKeys of(Join join) {
    return of(join.getCondition(), Relations.width(join.getLeft()));
  }

  public static JoinKeys of(RexNode condition, int leftWidth) {
    List<Key> keys = new ArrayList<>();
    List<RexNode> residual = new ArrayList<>();
    for (RexNode conjunct : Scalars.conjuncts(condition)) {
      Key key = asKey(conjunct, leftWidth);
      if (key == null) {
        residual.add(conjunct);
      } else {
        keys.add(key);
      }
    }
    return new JoinKeys(keys, residual);
  }

  public List<RexNode> left() {
    return keys.stream().map(Key::left).toList();
  }

  public List<RexNode> right() {
    return keys.stream().map(Key::right).toList();
  }

  private static @Nullable Key asKey(RexNode conjunct, int leftWidth) {
    if (!Scalars.isEquality(conjunct) || !RexUtil.isDeterministic(conjunct)) {
      return null;
    }
    List<RexNode> operands = Scalars.operands(conjunct);
    for (int side = 0; side < 2; side++) {
      ImmutableBitSet left = Scalars.columnsUsed(operands.get(side));
      ImmutableBitSet right = Scalars.columnsUsed(operands.get(1 - side));
      if (!left.isEmpty() && left.length() <= leftWidth && right.nextSetBit(0) >= leftWidth) {
        return new Key(
            operands.get(side),
            RexUtil.shift(operands.get(1 - side), -leftWidth),
            !conjunct.isA(SqlKind.EQUALS));
      }
    }
    return null;
  }
}

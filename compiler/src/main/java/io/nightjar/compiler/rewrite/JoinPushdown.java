package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Divides the conditions on and above one join between its inputs, itself and a filter above. */
final class JoinPushdown {
  private final FilterPushdown pushdown;
  private final Join join;
  private final int leftWidth;
  private final ImmutableBitSet leftColumns;
  private final ImmutableBitSet rightColumns;
  private final List<RexNode> left = new ArrayList<>();
  private final List<RexNode> right = new ArrayList<>();

  JoinPushdown(FilterPushdown pushdown, Join join) {
    this.pushdown = pushdown;
    this.join = join;
    leftWidth = Relations.width(join.getLeft());
    leftColumns = ImmutableBitSet.range(leftWidth);
    rightColumns = ImmutableBitSet.range(leftWidth, leftWidth + Relations.width(join.getRight()));
  }

  RelNode push(List<RexNode> where) {
    JoinRelType type = narrowedType(where);
    if (type == JoinRelType.RIGHT) {
      return pushdown.push(
          Relations.join(join.getLeft(), join.getRight(), type, List.of(join.getCondition())),
          where);
    }
    List<RexNode> on = pushdown.normalize(List.of(join.getCondition()));
    List<RexNode> above = new ArrayList<>();
    if (type == JoinRelType.INNER) {
      on.addAll(where);
    } else {
      divide(where, type != JoinRelType.FULL, false, above);
    }
    List<RexNode> known = Relations.concat(on, left);
    boolean leftMustMatch = type == JoinRelType.INNER || type == JoinRelType.SEMI;
    boolean rightMustMatch = type != JoinRelType.FULL;
    List<RexNode> between = new ArrayList<>();
    divide(on, leftMustMatch, rightMustMatch, between);
    divide(
        ImpliedConditions.throughEqualities(known),
        leftMustMatch,
        rightMustMatch,
        new ArrayList<>());
    RelNode joined =
        Relations.join(
            pushdown.push(join.getLeft(), left),
            pushdown.push(join.getRight(), Scalars.remap(right, column -> column - leftWidth)),
            type,
            between);
    return FilterPushdown.filter(EmptyBranches.simplify(joined), above);
  }

  private void divide(
      List<RexNode> conjuncts, boolean toLeft, boolean toRight, List<RexNode> rest) {
    for (RexNode conjunct : conjuncts) {
      ImmutableBitSet used = Scalars.columnsUsed(conjunct);
      if (!RexUtil.isDeterministic(conjunct)) {
        rest.add(conjunct);
      } else if (toLeft && leftColumns.contains(used)) {
        left.add(conjunct);
      } else if (toRight && rightColumns.contains(used)) {
        right.add(conjunct);
      } else {
        rest.add(conjunct);
        if (toLeft) {
          left.add(ImpliedConditions.fromAlternatives(conjunct, leftColumns));
        }
        if (toRight) {
          right.add(ImpliedConditions.fromAlternatives(conjunct, rightColumns));
        }
      }
    }
  }

  /** An outer join need not make the NULL-padded rows that a later condition drops. */
  private JoinRelType narrowedType(List<RexNode> where) {
    JoinRelType type = join.getJoinType();
    for (RexNode conjunct : where) {
      if (type.generatesNullsOnLeft() && rejectsNulls(conjunct, leftColumns)) {
        type = type.cancelNullsOnLeft();
      }
      if (type.generatesNullsOnRight() && rejectsNulls(conjunct, rightColumns)) {
        type = type.cancelNullsOnRight();
      }
    }
    return type;
  }

  private static boolean rejectsNulls(RexNode condition, ImmutableBitSet columns) {
    List<RexNode> operands = Scalars.operands(condition);
    return switch (Scalars.function(condition)) {
      case Forms.AND -> operands.stream().anyMatch(operand -> rejectsNulls(operand, columns));
      case Forms.OR -> operands.stream().allMatch(operand -> rejectsNulls(operand, columns));
      case Forms.IN, Forms.IS_NOT_NULL -> Strong.isNull(operands.get(0), columns);
      default -> Strong.isNull(condition, columns);
    };
  }
}

package io.nightjar.compiler.rewrite;

import io.nightjar.compiler.algebra.EqualColumns;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Conditions that follow from others and can be checked earlier. */
final class ImpliedConditions {
  private ImpliedConditions() {}

  /** Each comparison of a column with constants, repeated for the columns that it equals. */
  static List<RexNode> throughEqualities(List<RexNode> conjuncts) {
    List<RexNode> comparisons =
        conjuncts.stream().filter(ImpliedConditions::comparesWithConstants).toList();
    if (comparisons.isEmpty()) {
      return List.of();
    }
    EqualColumns equal = new EqualColumns();
    conjuncts.forEach(equal::add);
    List<RexNode> implied = new ArrayList<>();
    for (RexNode comparison : comparisons) {
      for (int twin : equal.classOf(Scalars.columnsUsed(comparison).nextSetBit(0))) {
        implied.add(Scalars.remap(comparison, column -> twin));
      }
    }
    return implied;
  }

  /** What an OR of conditions over many columns says about some of them alone. */
  static RexNode fromAlternatives(RexNode condition, ImmutableBitSet columns) {
    if (!condition.isA(SqlKind.OR)) {
      return Scalars.TRUE;
    }
    List<RexNode> alternatives = new ArrayList<>();
    for (RexNode alternative : Scalars.operands(condition)) {
      List<RexNode> within = new ArrayList<>();
      for (RexNode conjunct : Scalars.conjuncts(alternative)) {
        boolean inside = columns.contains(Scalars.columnsUsed(conjunct));
        within.add(
            inside && comparesWithConstants(conjunct)
                ? conjunct
                : fromAlternatives(conjunct, columns));
      }
      RexNode part = Scalars.and(within);
      if (part.equals(Scalars.TRUE)) {
        return part;
      }
      alternatives.add(part);
    }
    return Scalars.or(alternatives);
  }

  /** Such a condition cannot fail, so it is safe on rows that the query would never have tested. */
  private static boolean comparesWithConstants(RexNode condition) {
    boolean comparison =
        condition.isA(SqlKind.BINARY_COMPARISON) || Scalars.function(condition).equals(Forms.IN);
    List<RexNode> variable =
        Scalars.operands(condition).stream()
            .filter(operand -> Scalars.literal(operand) == null)
            .toList();
    return comparison && variable.size() == 1 && variable.get(0) instanceof RexInputRef;
  }
}

package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.DataType;
import java.util.IdentityHashMap;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds and replaces the references that a subquery makes to one correlation. */
final class OuterReferences {
  private final Correlation correlation;
  private final IdentityHashMap<RelNode, Boolean> correlated = new IdentityHashMap<>();

  OuterReferences(Correlation correlation) {
    this.correlation = correlation;
  }

  boolean occurIn(RexNode expression) {
    return Scalars.contains(expression, part -> Placeholders.isOuter(part, correlation));
  }

  /** Whether the operator itself has any, whatever its inputs have. */
  boolean occurAt(RelNode relation) {
    return Relations.expressions(relation).stream().anyMatch(this::occurIn);
  }

  boolean occurIn(RelNode relation) {
    Boolean known = correlated.get(relation);
    if (known == null) {
      known = occurAt(relation) || relation.getInputs().stream().anyMatch(this::occurIn);
      correlated.put(relation, known);
    }
    return known;
  }

  /** The outer columns that a relation reads. */
  ImmutableBitSet columnsIn(RelNode relation) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    replace(
        relation,
        (column, type) -> {
          columns.set(column);
          return reference(column, type);
        });
    return columns.build();
  }

  RexNode reference(int column, DataType type) {
    return Scalars.toRex(Placeholders.outer(correlation, column, type));
  }

  /** An expression over the outer row, as the subquery would write it. */
  RexNode fromOuterRow(RexNode expression) {
    return Scalars.substitute(
        expression, column -> reference(column.getIndex(), SqlType.typeOf(column)));
  }

  /** An expression of the subquery over a join of the outer row, on the left, with its own. */
  RexNode overJoin(RexNode expression, int outerWidth) {
    return replace(RexUtil.shift(expression, outerWidth), Scalars::column);
  }

  RexNode replace(RexNode expression, BiFunction<Integer, DataType, RexNode> replacement) {
    return expression.accept(Placeholders.replacingOuter(correlation, replacement));
  }

  RelNode replace(RelNode relation, BiFunction<Integer, DataType, RexNode> replacement) {
    if (!occurIn(relation)) {
      return relation;
    }
    return Relations.mapInputs(relation, input -> replace(input, replacement))
        .accept(Placeholders.replacingOuter(correlation, replacement));
  }
}

package io.nightjar.compiler.algebra;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;

/** Its input's rows, with a hint for the join that reads them. */
public final class HintRel extends UnaryRel {
  public final JoinHint hint;

  HintRel(RelNode input, JoinHint hint) {
    super(input);
    this.hint = hint;
  }

  /** Whether a join's input carries a hint, under any filters and projections. */
  public static boolean asks(RelNode relation, JoinHint hint) {
    if (relation instanceof MeasuredRel measured) {
      return asks(measured.origin, hint);
    }
    if (relation instanceof Project
        || relation instanceof Filter
        || relation instanceof PersistRel) {
      return asks(relation.getInput(0), hint);
    }
    return relation instanceof HintRel hinted && hinted.hint == hint;
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    return ImmutableBitSet.of();
  }

  @Override
  public HintRel over(RelNode newInput, IntUnaryOperator newIndex) {
    return new HintRel(newInput, hint);
  }

  @Override
  public int filterableSource(int column) {
    return column;
  }

  @Override
  public List<Object> settings() {
    return List.of(hint);
  }
}

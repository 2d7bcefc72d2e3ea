package io.nightjar.compiler.algebra;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Rows computed once and kept, so that all readers see the same. No rewrite reaches through it. */
public final class PersistRel extends UnaryRel {
  public PersistRel(RelNode input) {
    super(input);
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    return ImmutableBitSet.range(input.getRowType().getFieldCount());
  }

  @Override
  public PersistRel over(RelNode newInput, IntUnaryOperator newIndex) {
    return new PersistRel(newInput);
  }

  @Override
  public int filterableSource(int column) {
    return -1;
  }

  @Override
  public List<Object> settings() {
    return List.of(getId());
  }
}

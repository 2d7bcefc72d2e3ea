package io.nightjar.compiler.algebra;

import io.nightjar.runtime.plan.SortKey;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.util.ImmutableBitSet;

/** An operator with one input that Calcite has no equal of, or none with Spark's functions. */
public abstract class UnaryRel extends SingleRel {
  UnaryRel(RelNode input) {
    super(input.getCluster(), input.getTraitSet(), input);
  }

  /** The input columns that it computes with, apart from those that it passes on. */
  public abstract ImmutableBitSet columnsUsed();

  /** The same operator over an input in which the columns have moved. */
  public abstract UnaryRel over(RelNode newInput, IntUnaryOperator newIndex);

  /**
   * The input column that an output column repeats, if dropping the input rows with some of its
   * values drops just the output rows with them; otherwise -1.
   */
  public abstract int filterableSource(int column);

  /** Everything that tells it from another operator of its class over the same input. */
  public abstract List<Object> settings();

  @Override
  public final RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return over(sole(inputs), IntUnaryOperator.identity());
  }

  static List<Integer> remap(List<Integer> columns, IntUnaryOperator newIndex) {
    return columns.stream().map(newIndex::applyAsInt).toList();
  }

  static List<SortKey> remapOrder(List<SortKey> order, IntUnaryOperator newIndex) {
    return order.stream()
        .map(
            key ->
                new SortKey(newIndex.applyAsInt(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  static List<Integer> columnsOf(List<SortKey> order) {
    return order.stream().map(SortKey::column).toList();
  }
}

package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Each row once for each projection. The projections hold only columns and constants. */
public final class ExpandRel extends UnaryRel {
  public final List<List<RexNode>> projections;

  public ExpandRel(RelNode input, List<List<RexNode>> projections) {
    super(input);
    this.projections = projections;
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    return Scalars.columnsUsed(projections.stream().flatMap(List::stream).toList());
  }

  @Override
  public ExpandRel over(RelNode newInput, IntUnaryOperator newIndex) {
    return new ExpandRel(
        newInput, projections.stream().map(columns -> Scalars.remap(columns, newIndex)).toList());
  }

  /** What each projection puts in one output column. */
  public List<RexNode> choices(int column) {
    return projections.stream().map(projection -> projection.get(column)).toList();
  }

  @Override
  protected RelDataType deriveRowType() {
    List<Field> fields = new ArrayList<>();
    for (int column = 0; column < projections.get(0).size(); column++) {
      List<RexNode> choices = choices(column);
      String name =
          choices.stream()
              .filter(RexInputRef.class::isInstance)
              .findFirst()
              .map(choice -> ExpressionText.of(choice, input))
              .orElse("grouping");
      fields.add(new Field(name, SqlType.typeOf(choices.get(0))));
    }
    return SqlType.row(fields);
  }

  @Override
  public int filterableSource(int column) {
    List<RexNode> choices = choices(column);
    return choices.get(0) instanceof RexInputRef source && choices.stream().allMatch(source::equals)
        ? source.getIndex()
        : -1;
  }

  @Override
  public List<Object> settings() {
    return List.copyOf(projections);
  }
}

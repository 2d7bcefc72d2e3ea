package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** The input's columns, then the position and value of each element of an array or map column. */
public final class UnnestRel extends UnaryRel {
  public final int column;
  public final boolean outer;

  UnnestRel(RelNode input, int column, boolean outer) {
    super(input);
    this.column = column;
    this.outer = outer;
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    return ImmutableBitSet.of(column);
  }

  @Override
  public UnnestRel over(RelNode newInput, IntUnaryOperator newIndex) {
    return new UnnestRel(newInput, newIndex.applyAsInt(column), outer);
  }

  @Override
  protected RelDataType deriveRowType() {
    List<Field> fields = SqlType.fields(input);
    DataType element = fields.get(column).type().elementType();
    fields.add(new Field("position", DataType.INT));
    fields.add(new Field("element", element));
    return SqlType.row(fields);
  }

  @Override
  public int filterableSource(int output) {
    return output < Relations.width(input) ? output : -1;
  }

  @Override
  public List<Object> settings() {
    return List.of(column, outer);
  }
}

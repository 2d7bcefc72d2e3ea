package io.nightjar.compiler.algebra;

import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** The input's columns, then one for each call over the same partitioning and order. */
public final class WindowRel extends UnaryRel {
  public final List<Integer> partitionKeys;
  public final List<SortKey> order;
  public final List<WindowCall> calls;

  public WindowRel(
      RelNode input, List<Integer> partitionKeys, List<SortKey> order, List<WindowCall> calls) {
    super(input);
    this.partitionKeys = partitionKeys;
    this.order = order;
    this.calls = calls;
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    ImmutableBitSet.Builder used =
        ImmutableBitSet.builder().addAll(partitionKeys).addAll(columnsOf(order));
    for (WindowCall call : calls) {
      used.addAll(call.arguments());
      for (WindowCall.Bound bound : List.of(call.frame().start(), call.frame().end())) {
        if (bound instanceof WindowCall.Boundary boundary) {
          used.set(boundary.column());
        }
      }
    }
    return used.build();
  }

  @Override
  public WindowRel over(RelNode newInput, IntUnaryOperator newIndex) {
    List<WindowCall> moved = new ArrayList<>();
    for (WindowCall call : calls) {
      WindowCall.Frame frame = call.frame();
      moved.add(
          new WindowCall(
              call.function(),
              remap(call.arguments(), newIndex),
              new WindowCall.Frame(
                  frame.byRows(), move(frame.start(), newIndex), move(frame.end(), newIndex))));
    }
    return new WindowRel(
        newInput, remap(partitionKeys, newIndex), remapOrder(order, newIndex), moved);
  }

  private static WindowCall.Bound move(WindowCall.Bound bound, IntUnaryOperator newIndex) {
    return bound instanceof WindowCall.Boundary boundary
        ? new WindowCall.Boundary(newIndex.applyAsInt(boundary.column()))
        : bound;
  }

  @Override
  protected RelDataType deriveRowType() {
    List<Field> fields = SqlType.fields(input);
    calls.forEach(
        call -> fields.add(new Field(call.function().name(), call.function().resultType())));
    return SqlType.row(fields);
  }

  @Override
  public int filterableSource(int column) {
    return partitionKeys.contains(column) ? column : -1;
  }

  @Override
  public List<Object> settings() {
    return List.of(partitionKeys, order, calls);
  }
}

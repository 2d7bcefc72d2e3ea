package io.nightjar.compiler.algebra;

import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.PlanNode.AggregateCall;
import io.nightjar.runtime.plan.PlanNode.Step;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** The keys, then each call's result or, in the partial step, state. No call is DISTINCT. */
public final class AggregateRel extends UnaryRel {
  public final Step step;
  public final List<Integer> keys;
  public final List<AggregateCall> calls;

  public AggregateRel(RelNode input, List<Integer> keys, List<AggregateCall> calls) {
    this(input, Step.COMPLETE, keys, calls);
  }

  public AggregateRel(RelNode input, Step step, List<Integer> keys, List<AggregateCall> calls) {
    super(input);
    this.step = step;
    this.keys = keys;
    this.calls = calls;
  }

  /** The first half of a complete aggregation. */
  public AggregateRel partial() {
    return new AggregateRel(input, Step.PARTIAL, keys, calls);
  }

  /** The second half of a complete aggregation, over the rows of its first half. */
  public AggregateRel finish(RelNode states) {
    List<AggregateCall> merges = new ArrayList<>();
    int next = keys.size();
    for (AggregateCall call : calls) {
      int end = next + call.function().stateTypes().size();
      merges.add(new AggregateCall(call.function(), Relations.range(next, end), -1));
      next = end;
    }
    return new AggregateRel(states, Step.FINAL, Relations.range(0, keys.size()), merges);
  }

  @Override
  public ImmutableBitSet columnsUsed() {
    ImmutableBitSet.Builder used = ImmutableBitSet.builder().addAll(keys);
    for (AggregateCall call : calls) {
      used.addAll(call.arguments());
      if (call.filter() >= 0) {
        used.set(call.filter());
      }
    }
    return used.build();
  }

  @Override
  public AggregateRel over(RelNode newInput, IntUnaryOperator newIndex) {
    List<AggregateCall> moved = new ArrayList<>();
    for (AggregateCall call : calls) {
      int filter = call.filter() < 0 ? -1 : newIndex.applyAsInt(call.filter());
      moved.add(new AggregateCall(call.function(), remap(call.arguments(), newIndex), filter));
    }
    return new AggregateRel(newInput, step, remap(keys, newIndex), moved);
  }

  @Override
  protected RelDataType deriveRowType() {
    List<Field> inputFields = SqlType.fields(input);
    List<Field> fields = new ArrayList<>(keys.stream().map(inputFields::get).toList());
    for (AggregateCall call : calls) {
      AggregateFunction function = call.function();
      String name =
          step == Step.FINAL
              ? inputFields.get(call.arguments().get(0)).name()
              : ExpressionText.asName(
                  ExpressionText.call(function.name(), call.arguments(), Field.names(inputFields)));
      for (DataType type :
          step == Step.PARTIAL ? function.stateTypes() : List.of(function.resultType())) {
        fields.add(new Field(name, type));
      }
    }
    return SqlType.row(fields);
  }

  @Override
  public int filterableSource(int column) {
    return column < keys.size() ? keys.get(column) : -1;
  }

  @Override
  public List<Object> settings() {
    return List.of(step, keys, calls);
  }
}

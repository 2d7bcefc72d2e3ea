package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.PlanNode.AggregateCall;
import io.nightjar.runtime.plan.PlanNode.Step;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds aggregations the way the planner does. */
final class Aggregations {
  private Aggregations() {}

  /** One call over an input's columns, in one step or in two. */
  static PlanNode plan(
      PlanNode input, List<Integer> keys, BoundAggregate bound, int filter, boolean twoSteps) {
    List<Expr> columns = new ArrayList<>();
    input.types().forEach(type -> columns.add(new Expr.Column(columns.size(), type)));
    List<Integer> arguments = range(columns.size(), bound.arguments().size());
    columns.addAll(bound.arguments());
    PlanNode.Aggregate first =
        new PlanNode.Aggregate(
            new PlanNode.Project(input, columns),
            twoSteps ? Step.PARTIAL : Step.COMPLETE,
            keys,
            List.of(new AggregateCall(bound.function(), arguments, filter)));
    List<Integer> states = range(keys.size(), bound.function().stateTypes().size());
    return twoSteps
        ? new PlanNode.Aggregate(
            first,
            Step.FINAL,
            range(0, keys.size()),
            List.of(new AggregateCall(bound.function(), states, -1)))
        : first;
  }

  /**
   * The result over one column's values, each of which first becomes a state if they are merged.
   */
  static Object over(
      BoundAggregate bound, List<List<Object>> rows, List<DataType> types, boolean merged) {
    Batch input = Batch.ofRows(types, rows);
    Batch arguments =
        Batch.of(
            rows.size(),
            bound.arguments().stream()
                .map(argument -> Evaluators.compile(argument, Session.DEFAULT, 0).evaluate(input))
                .toList());
    Accumulator total = Aggregates.accumulator(bound.function());
    total.ensureGroups(1);
    if (merged) {
      Accumulator parts = Aggregates.accumulator(bound.function());
      parts.ensureGroups(rows.size() + 1);
      parts.update(Rows.range(0, rows.size()), arguments);
      total.merge(
          new int[rows.size() + 1], Batch.of(rows.size() + 1, parts.states(0, rows.size() + 1)));
    } else {
      total.update(0, arguments);
    }
    return total.results(0, 1).get(0);
  }

  static List<Integer> range(int from, int count) {
    return IntStream.range(from, from + count).boxed().toList();
  }
}

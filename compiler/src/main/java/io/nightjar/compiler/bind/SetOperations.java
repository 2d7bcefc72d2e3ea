package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Binds UNION, INTERSECT and EXCEPT. The columns take their names from the first operand. */
final class SetOperations {
  private SetOperations() {}

  static Rows bind(Context context, QueryBody.SetOperation operation) {
    Rows rows = QueryBinder.rows(context, Query.of(operation.first()));
    List<QueryBody.SetStep> steps = operation.steps();
    int next = 0;
    while (next < steps.size()) {
      // A run of the same UNION is one operator, however long it is.
      QueryBody.SetStep first = steps.get(next);
      List<Rows> operands = new ArrayList<>(List.of(rows));
      do {
        operands.add(operand(context, steps.get(next++), rows.visible().size()));
      } while (next < steps.size() && continues(first, steps.get(next)));
      rows = combine(context, first, operands);
    }
    return rows;
  }

  private static boolean continues(QueryBody.SetStep first, QueryBody.SetStep step) {
    return first.operator() == QueryBody.SetOperator.UNION
        && step.operator() == first.operator()
        && step.all() == first.all();
  }

  private static Rows operand(Context context, QueryBody.SetStep step, int width) {
    Rows rows = QueryBinder.rows(context, Query.of(step.operand()));
    if (rows.visible().size() != width) {
      throw new SqlException(
          step.position(),
          "%s needs as many columns on each side, but has %d on its left and %d on its right"
              .formatted(step.operator(), width, rows.visible().size()));
    }
    return rows;
  }

  private static Rows combine(Context context, QueryBody.SetStep step, List<Rows> operands) {
    Position position = step.position();
    List<List<Attribute>> inputs = Lists.map(operands, Rows::visible);
    List<Attribute> outputs = new ArrayList<>();
    for (Attribute first : inputs.get(0)) {
      int index = outputs.size();
      String what = "Column %d (`%s`) of %s".formatted(index + 1, first.name(), step.operator());
      DataType type =
          context.commonType(position, what, Lists.map(inputs, input -> input.get(index).type()));
      if (step.operator() != QueryBody.SetOperator.UNION || !step.all()) {
        OrderKey.requireComparable(position, "apply " + step.operator() + " to", type);
      }
      outputs.add(
          first.withColumn(context.symbols().copyOf(context.cast(position, first.column(), type))));
    }
    List<Plan> widened = Lists.map(operands, rows -> widen(context, position, rows, outputs));
    Plan plan =
        Plan.combine(
            Attribute.columns(outputs),
            widened,
            (algebra, rels) ->
                switch (step.operator()) {
                  case UNION ->
                      step.all()
                          ? algebra.unionAll(rels)
                          : algebra.distinct(algebra.unionAll(rels));
                  case INTERSECT -> algebra.intersect(rels.get(0), rels.get(1), step.all());
                  case EXCEPT -> algebra.except(rels.get(0), rels.get(1), step.all());
                });
    return new Rows(plan, outputs);
  }

  private static Plan widen(
      Context context, Position position, Rows rows, List<Attribute> outputs) {
    List<Expr> values = new ArrayList<>();
    for (Attribute column : rows.visible()) {
      values.add(context.cast(position, column.column(), outputs.get(values.size()).type()));
    }
    return rows.plan().project(context.symbols(), values);
  }
}

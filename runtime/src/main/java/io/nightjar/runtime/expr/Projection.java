package io.nightjar.runtime.expr;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.util.List;

/** A compiled list of expressions, which computes what they have in common once. */
public final class Projection {
  private final List<Evaluator> evaluators;

  Projection(List<Evaluator> evaluators) {
    this.evaluators = evaluators;
  }

  /** One column for each expression. */
  public Batch evaluate(Batch batch) {
    Vector[] columns = new Vector[evaluators.size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = evaluators.get(index).evaluate(batch);
    }
    return Batch.of(batch.size(), columns);
  }
}

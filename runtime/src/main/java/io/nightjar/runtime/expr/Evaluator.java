package io.nightjar.runtime.expr;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;

/** A compiled expression. It belongs to one thread. */
public interface Evaluator {
  /** The value of each row. */
  Vector evaluate(Batch batch);
}

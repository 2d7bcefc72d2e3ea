package io.nightjar.runtime.expr;

import io.nightjar.runtime.vector.Batch;

/** Narrows a list of rows to those where a condition is TRUE. It looks at no other row. */
interface Condition {
  /** Moves the kept ones of the first {@code count} ascending rows to the front and counts them. */
  int narrow(Batch batch, int[] rows, int count);
}

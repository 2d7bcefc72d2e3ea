package io.nightjar.compiler.algebra;

import org.apache.calcite.rel.RelNode;

/** A subquery that an expression stands for. */
record Subquery(Kind kind, RelNode relation, Correlation correlation) {
  enum Kind {
    SCALAR,
    EXISTS,
    IN
  }
}

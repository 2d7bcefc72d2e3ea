package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SqlException;
import org.jspecify.annotations.Nullable;

/**
 * Where an expression stands, and so which kinds of function it may call.
 *
 * @param name for messages: "not allowed in" comes before it
 */
record Clause(String name, @Nullable AggregateCalls aggregates, @Nullable WindowCalls windows) {
  /** A place for scalar functions only. */
  static Clause scalar(String name) {
    return new Clause(name, null, null);
  }

  SqlException refuse(Expression.FunctionCall call, String kind) {
    String advice =
        switch (name + " " + kind) {
          case "WHERE aggregate" -> ": use HAVING";
          case "WHERE window", "HAVING window" -> ": use QUALIFY";
          default -> "";
        };
    return new SqlException(
        call.position(),
        "The %s function %s is not allowed in %s%s".formatted(kind, call.name(), name, advice));
  }
}

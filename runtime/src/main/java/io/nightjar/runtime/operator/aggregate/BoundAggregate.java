package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import java.util.List;

/** A resolved aggregate call: the function, and the arguments that it reads, cast as it wants. */
public record BoundAggregate(AggregateFunction function, List<Expr> arguments) {}

package io.nightjar.runtime.plan;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;

/**
 * An aggregate function resolved for its arguments.
 *
 * @param options constant arguments, such as a percentile, which are not read from columns
 * @param stateTypes the columns that a partial aggregation hands to the final one
 */
public record AggregateFunction(
    String name,
    List<DataType> argumentTypes,
    List<Expr.Literal> options,
    List<DataType> stateTypes,
    DataType resultType)
    implements Serializable {}

package io.nightjar.compiler.algebra;

import io.nightjar.runtime.plan.AggregateFunction;
import java.util.List;

/**
 * One aggregate of a GROUP BY.
 *
 * @param arguments columns of the input
 * @param filter a boolean column that says which rows count, or -1
 */
public record Measure(
    AggregateFunction function, List<Integer> arguments, int filter, boolean distinct) {}

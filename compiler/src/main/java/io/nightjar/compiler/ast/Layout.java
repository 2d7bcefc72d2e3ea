package io.nightjar.compiler.ast;

import java.util.List;

/**
 * How a hint wants a statement's rows divided among tasks, and so among files.
 *
 * @param tasks how many, or 0 to leave that to the planner
 * @param keys rows with equal values of these go to one task
 */
public record Layout(int tasks, List<Expression> keys) {
  public static final Layout ANY = new Layout(0, List.of());
}

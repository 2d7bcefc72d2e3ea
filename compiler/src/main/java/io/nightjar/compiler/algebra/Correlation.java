package io.nightjar.compiler.algebra;

/**
 * Stands for the current row of one operator's input while its subqueries, or the right side of a
 * lateral join, are bound. In a join's condition the row is the left columns, then the right ones.
 */
public record Correlation(int id) {}

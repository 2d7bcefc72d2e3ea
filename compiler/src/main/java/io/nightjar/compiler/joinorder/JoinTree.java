package io.nightjar.compiler.joinorder;

/**
 * An order of joins. The right side of a left, semi or anti join is always a leaf, on the right.
 */
sealed interface JoinTree {
  record Leaf(int node) implements JoinTree {}

  record Pair(JoinTree left, JoinTree right) implements JoinTree {}
}

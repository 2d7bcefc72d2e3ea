package io.nightjar.compiler.algebra;

/** How the user wants an input joined. */
public enum JoinHint {
  BROADCAST,
  SHUFFLE
}

package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.vector.Vector;

/** Computes a function for a batch of evaluated arguments. It belongs to one thread. */
public interface Kernel {
  Vector apply(Vector[] arguments, int size);
}

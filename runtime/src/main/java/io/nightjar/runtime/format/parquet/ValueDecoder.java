package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.vector.Vector;

/** Reads the values of one page, which leave NULLs out. */
interface ValueDecoder {
  Vector read(int count);

  /** Passes over {@code count} values and gives those at some ascending positions among them. */
  default Vector gather(int count, int[] positions, int picks) {
    return read(count).take(positions, picks);
  }

  default void skip(int count) {
    read(count);
  }
}

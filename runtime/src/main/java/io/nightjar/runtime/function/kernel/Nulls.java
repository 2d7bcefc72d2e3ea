package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Combines the NULL flags of vectors. */
public final class Nulls {
  private Nulls() {}

  /** The rows that are NULL in either; this may be one of the given arrays. */
  public static boolean @Nullable [] either(
      boolean @Nullable [] left, boolean @Nullable [] right, int size) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean[] either = new boolean[size];
    for (int row = 0; row < size; row++) {
      either[row] = left[row] || right[row];
    }
    return either;
  }

  /** The vector, with the given rows NULL as well. */
  public static Vector add(Vector vector, boolean @Nullable [] nulls) {
    return nulls == null ? vector : vector.withNulls(either(vector.nulls(), nulls, vector.size()));
  }
}

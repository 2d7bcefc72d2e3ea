package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.operator.hash.KeyIndex;
import io.nightjar.runtime.vector.Batch;
import java.util.Arrays;

/** The index of a nested loop, where all rows share one key, and of a build side without rows. */
record ConstantIndex(int size) implements KeyIndex {
  @Override
  public long sizeInBytes() {
    return 0;
  }

  @Override
  public int find(Batch keys, long[] scratch, int[] rowsOut, int[] idsOut) {
    int count = select(keys, scratch, rowsOut);
    Arrays.fill(idsOut, 0, count, 0);
    return count;
  }

  @Override
  public int select(Batch keys, long[] scratch, int[] rowsOut) {
    int count = size * keys.size();
    for (int row = 0; row < count; row++) {
      rowsOut[row] = row;
    }
    return count;
  }
}

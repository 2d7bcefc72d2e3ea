package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.vector.Batch;

/** Distinct keys numbered from 0, which any number of threads may search together. */
public interface KeyIndex extends KeyFilter.Membership {
  int size();

  /** Roughly the memory held. */
  long sizeInBytes();

  /**
   * Lists the rows whose keys are present, in order and with their ids, and returns how many there
   * are. The arrays are at least as long as the batch.
   */
  int find(Batch keys, long[] scratch, int[] rowsOut, int[] idsOut);
}

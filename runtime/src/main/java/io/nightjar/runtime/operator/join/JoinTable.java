package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.operator.hash.KeyIndex;
import io.nightjar.runtime.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A build side, ready to be probed by any number of threads. Its rows lie in the order of their
 * keys' ids, followed by those that cannot match.
 *
 * @param starts each id's first row, and last the end of them all; absent if an id is its only row
 */
@SuppressWarnings("ArrayRecordComponent")
record JoinTable(Keys keys, int @Nullable [] starts, Batch payload, long sizeInBytes) {
  /** The index, and filters whose columns are positions among the join's keys. */
  record Keys(KeyIndex index, List<KeyFilter> filters, long sizeInBytes) {}

  KeyIndex index() {
    return keys.index();
  }

  int start(int id) {
    return starts == null ? id : starts[id];
  }

  int end(int id) {
    return start(id + 1);
  }
}

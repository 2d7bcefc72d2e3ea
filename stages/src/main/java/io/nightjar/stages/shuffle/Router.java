package io.nightjar.stages.shuffle;

import io.nightjar.runtime.operator.hash.KeyHashes;
import io.nightjar.runtime.operator.sort.RangePartitioner;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.manifest.Manifest;
import java.util.List;

/** Picks each row's reducer from the row's content. */
public interface Router {
  int[] partitions(Batch batch);

  static Router hash(List<Integer> columns, int partitionCount) {
    return batch -> {
      int[] partitions = new int[batch.size()];
      if (!columns.isEmpty()) {
        long[] hashes = KeyHashes.of(batch, columns);
        for (int row = 0; row < partitions.length; row++) {
          // Mixed again, or a reducer's rows would crowd into one part of its hash tables.
          long mixed = (hashes[row] ^ (hashes[row] >>> 29)) * 0xD6E8FEB86659FD93L;
          partitions[row] = (int) (((mixed >>> 32) * partitionCount) >>> 32);
        }
      }
      return partitions;
    };
  }

  /**
   * By ranges of an order.
   *
   * @param types the columns of the rows to route
   * @param sampled a manifest whose sample has a column for each sort key
   */
  static Router range(
      List<SortKey> order, List<DataType> types, Manifest sampled, int partitionCount) {
    List<DataType> keyTypes = order.stream().map(key -> types.get(key.column())).toList();
    return new RangePartitioner(order, sampled.decodeSample(keyTypes), partitionCount)::partitions;
  }
}

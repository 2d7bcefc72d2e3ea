package io.nightjar.stages.shuffle;

import io.nightjar.runtime.operator.hash.KeyHashes;
import io.nightjar.runtime.operator.sort.RangePartitioner;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.manifest.Manifest;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Picks each row's reducer from the row's content. */
public interface Router {
  /** For each row a reducer, or the number of reducers if the row goes to all of them. */
  int[] partitions(Batch batch);

  static Router hash(List<Integer> columns, int partitionCount) {
    return batch -> {
      int[] partitions = new int[batch.size()];
      if (!columns.isEmpty()) {
        long[] hashes = KeyHashes.of(batch, columns);
        for (int row = 0; row < partitions.length; row++) {
          partitions[row] = partitionOf(hashes[row], partitionCount);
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

  /** A hot key's rows are spread by their content and their map task, which no retry changes. */
  static Router skewed(
      Routing.Skewed routing, List<DataType> types, int mapTask, int partitionCount) {
    Vector hotKeys = Vector.of(types.get(routing.column()), routing.hotKeys());
    long[] hot =
        Arrays.copyOf(KeyHashes.of(Batch.of(hotKeys.size(), hotKeys), List.of(0)), hotKeys.size());
    Arrays.sort(hot);
    List<Integer> content =
        IntStream.range(0, types.size())
            .filter(column -> !types.get(column).isNested())
            .boxed()
            .toList();
    return batch -> {
      long[] keys = KeyHashes.of(batch, List.of(routing.column()));
      long[] rows = routing.spread() ? KeyHashes.of(batch, content) : keys;
      int[] partitions = new int[batch.size()];
      for (int row = 0; row < partitions.length; row++) {
        if (Arrays.binarySearch(hot, keys[row]) < 0) {
          partitions[row] = partitionOf(keys[row], partitionCount);
        } else {
          partitions[row] =
              routing.spread()
                  ? (partitionOf(rows[row], partitionCount) + mapTask) % partitionCount
                  : partitionCount;
        }
      }
      return partitions;
    };
  }

  // Mixed again, or a reducer's rows would crowd into one part of its hash tables.
  private static int partitionOf(long hash, int partitionCount) {
    long mixed = (hash ^ (hash >>> 29)) * 0xD6E8FEB86659FD93L;
    return (int) (((mixed >>> 32) * partitionCount) >>> 32);
  }
}

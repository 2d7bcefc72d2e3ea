package io.nightjar.stages.shuffle;

import org.apache.hadoop.mapreduce.Partitioner;

/** Sends a block to the reducer that its key names. */
public final class ShufflePartitioner extends Partitioner<ShuffleKey, ShuffleBlock> {
  @Override
  public int getPartition(ShuffleKey key, ShuffleBlock block, int partitions) {
    return key.partition();
  }
}

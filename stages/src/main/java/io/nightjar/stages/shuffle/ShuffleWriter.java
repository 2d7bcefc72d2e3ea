package io.nightjar.stages.shuffle;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.exchange.BlockBuffer;
import io.nightjar.stages.graph.Stage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Sorts a map task's rows into a block for each reducer, and sends each block when it is full. */
public final class ShuffleWriter {
  /** Takes shuffle records, and is done with each when it returns. */
  public interface Collector {
    void collect(ShuffleKey key, ShuffleBlock block) throws IOException;
  }

  private final Router router;
  private final long memoryBytes;
  private final BlockBuffer[] buffers;
  private long sequence;

  public ShuffleWriter(
      Stage.MapWork map,
      int mapTask,
      Router router,
      int partitionCount,
      long memoryBytes,
      Collector collector) {
    this.router = router;
    this.memoryBytes = memoryBytes;
    List<DataType> types = map.plan().types();
    BlockCodec codec = new BlockCodec(types);
    buffers = new BlockBuffer[partitionCount];
    Arrays.setAll(
        buffers,
        partition ->
            new BlockBuffer(
                types,
                block ->
                    collector.collect(
                        new ShuffleKey(partition, map.tag(), mapTask, sequence++),
                        new ShuffleBlock(codec, block))));
  }

  public void write(Batch batch) throws IOException {
    if (buffers.length == 1) {
      buffers[0].append(batch);
      return;
    }
    RowGroups groups = new RowGroups(router.partitions(batch), batch.size(), buffers.length + 1);
    int toAll = buffers.length;
    long pendingBytes = 0;
    for (int partition = 0; partition < buffers.length; partition++) {
      buffers[partition].appendRows(
          batch, groups.rows(), groups.start(partition), groups.size(partition));
      if (groups.size(toAll) > 0) {
        buffers[partition].appendRows(
            batch, groups.rows(), groups.start(toAll), groups.size(toAll));
      }
      pendingBytes += buffers[partition].pendingBytes();
    }
    // A builder's arrays may be twice as large as what they hold.
    if (2 * pendingBytes > memoryBytes) {
      flush();
    }
  }

  public void flush() throws IOException {
    for (BlockBuffer buffer : buffers) {
      buffer.flush();
    }
  }
}

package io.nightjar.stages.exchange;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers rows into blocks that are large enough to be worth encoding. */
public final class BlockBuffer {
  private static final long BLOCK_BYTES = 4 << 20;

  private final List<DataType> types;
  private final BatchConsumer blocks;
  private int capacity;
  private @Nullable BatchBuilder pending;

  public BlockBuffer(List<DataType> types, BatchConsumer blocks) {
    this.types = types;
    this.blocks = blocks;
  }

  public void append(Batch batch) throws IOException {
    if (batch.size() >= Batch.TARGET_ROWS / 2) {
      flush();
      blocks.accept(batch);
    } else if (batch.size() > 0) {
      if (rows() + batch.size() > Batch.TARGET_ROWS) {
        flush();
      }
      builder(batch.size()).append(batch);
      flushIfFull();
    }
  }

  /** Appends the rows that {@code rows[from]} to {@code rows[from + count - 1]} name. */
  public void appendRows(Batch batch, int[] rows, int from, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, Batch.TARGET_ROWS - rows());
      builder(step).appendRows(batch, rows, from + done, step);
      done += step;
      flushIfFull();
    }
  }

  /** The bytes of the rows that wait for their block to fill. */
  public long pendingBytes() {
    return pending == null ? 0 : pending.sizeInBytes();
  }

  public void flush() throws IOException {
    if (pending != null) {
      Batch block = pending.build();
      pending = null;
      // The next block is likely to be as large, and then never has to grow.
      capacity = block.size();
      blocks.accept(block);
    }
  }

  private int rows() {
    return pending == null ? 0 : pending.size();
  }

  private BatchBuilder builder(int needed) {
    if (pending == null) {
      pending = new BatchBuilder(types, Math.max(capacity, needed));
    }
    return pending;
  }

  private void flushIfFull() throws IOException {
    if (rows() >= Batch.TARGET_ROWS || pendingBytes() >= BLOCK_BYTES) {
      flush();
    }
  }
}

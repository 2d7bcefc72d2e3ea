package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.memory.SpillFile;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits rows among spill files by their keys, so that each file can be worked on alone. */
public final class SpillPartitions implements BatchSink {
  private static final int PARTITION_BITS = 4;
  public static final int COUNT = 1 << PARTITION_BITS;

  /** The bytes that wait for each file, so that blocks do not shrink with every split. */
  private static final int BUFFER_BYTES = 32 << 10;

  private final List<DataType> types;
  private final List<Integer> keys;
  private final int depth;
  private final List<SpillFile> files = new ArrayList<>();
  private final BatchBuilder[] buffers = new BatchBuilder[COUNT];

  /**
   * Creates the files.
   *
   * @param depth how often these rows have been split before; each depth splits them another way
   */
  public SpillPartitions(Path directory, List<DataType> types, List<Integer> keys, int depth)
      throws IOException {
    this.types = types;
    this.keys = keys;
    this.depth = depth;
    for (int partition = 0; partition < COUNT; partition++) {
      files.add(new SpillFile(directory, types));
      buffers[partition] = new BatchBuilder(types, 0);
    }
  }

  /** Rows keep their order within a file. */
  @Override
  public void write(Batch batch) throws IOException {
    long[] hashes = KeyHashes.of(batch, keys);
    int[] ends = new int[COUNT + 1];
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = KeyHashes.combine(hashes[row], depth) >>> (Long.SIZE - PARTITION_BITS);
      ends[(int) hashes[row] + 1]++;
    }
    for (int partition = 1; partition < COUNT; partition++) {
      ends[partition] += ends[partition - 1];
    }
    int[] rows = new int[hashes.length];
    for (int row = 0; row < hashes.length; row++) {
      rows[ends[(int) hashes[row]]++] = row;
    }
    boolean large = batch.sizeInBytes() >= COUNT * BUFFER_BYTES;
    for (int partition = 0, from = 0; partition < COUNT; from = ends[partition++]) {
      if (large) {
        // A buffer would be one more copy of values that may be most of the memory.
        flush(partition);
        files
            .get(partition)
            .write(
                batch.take(
                    Arrays.copyOfRange(rows, from, ends[partition]), ends[partition] - from));
        continue;
      }
      BatchBuilder buffer = buffers[partition];
      buffer.appendRows(batch, rows, from, ends[partition] - from);
      if (buffer.size() >= Batch.TARGET_ROWS || buffer.sizeInBytes() >= BUFFER_BYTES) {
        flush(partition);
      }
    }
  }

  /** Ends writing. */
  public void finish() throws IOException {
    for (int partition = 0; partition < COUNT; partition++) {
      flush(partition);
      files.get(partition).finish();
    }
  }

  /** Reads one of the {@link #finish finished} files. Closing the source deletes it. */
  public BatchSource drain(int partition) throws IOException {
    SpillFile file = files.get(partition);
    BatchSource batches = file.read();
    return new BatchSource() {
      @Override
      public @Nullable Batch next() throws IOException {
        return batches.next();
      }

      @Override
      public void close() throws IOException {
        try (file) {
          batches.close();
        }
      }
    };
  }

  public long rowCount(int partition) {
    return files.get(partition).rowCount();
  }

  public long rowCount() {
    return files.stream().mapToLong(SpillFile::rowCount).sum();
  }

  /** Deletes the files. */
  @Override
  public void close() throws IOException {
    for (SpillFile file : files) {
      file.close();
    }
  }

  private void flush(int partition) throws IOException {
    files.get(partition).write(buffers[partition].build());
    buffers[partition] = new BatchBuilder(types, 0);
  }
}

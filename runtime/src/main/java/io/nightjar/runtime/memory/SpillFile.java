package io.nightjar.runtime.memory;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Batches set aside on local disk: written first, then read any number of times. Closing it deletes
 * the file. It is not forced to disk, since it never outlives its task attempt.
 */
public final class SpillFile implements BatchSink {
  private final Path path;
  private final List<DataType> types;
  private @Nullable Writer writer;
  private final List<Long> blockOffsets = new ArrayList<>();
  private int largestBatchRows;
  private long rowCount;
  private long sizeInBytes;

  /** Dropped once writing ends, with the codec's buffer. */
  private record Writer(BlockCodec codec, DataOutputStream output) {}

  /** Creates an empty file in a directory. */
  public SpillFile(Path directory, List<DataType> types) throws IOException {
    this.path = Files.createTempFile(directory, "spill", ".blocks");
    this.types = types;
    this.writer =
        new Writer(
            new BlockCodec(types),
            new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path))));
  }

  /** Appends a batch, which is read back as one batch. Empty ones are left out. */
  @Override
  public void write(Batch batch) throws IOException {
    if (writer == null) {
      throw new IllegalStateException("the spill file is finished");
    }
    if (batch.size() == 0) {
      return;
    }
    ByteBuffer block = writer.codec().encode(batch);
    writer.output().writeInt(block.remaining());
    writer.output().write(block.array(), block.arrayOffset(), block.remaining());
    blockOffsets.add(sizeInBytes);
    largestBatchRows = Math.max(largestBatchRows, batch.size());
    rowCount += batch.size();
    sizeInBytes += Integer.BYTES + block.remaining();
  }

  public long rowCount() {
    return rowCount;
  }

  public int largestBatchRows() {
    return largestBatchRows;
  }

  /** The encoded size of the batches. */
  public long sizeInBytes() {
    return sizeInBytes;
  }

  /** Ends writing, and frees the file handle and buffers that it took. */
  public void finish() throws IOException {
    if (writer != null) {
      DataOutputStream output = writer.output();
      writer = null;
      output.close();
    }
  }

  /** Ends writing and reads from the start. Closing the source leaves the file in place. */
  public BatchSource read() throws IOException {
    DataInputStream input = open();
    return new BatchSource() {
      private int blocksLeft = blockOffsets.size();

      @Override
      public @Nullable Batch next() throws IOException {
        if (blocksLeft == 0) {
          return null;
        }
        blocksLeft--;
        return readBlock(input);
      }

      @Override
      public void close() throws IOException {
        input.close();
      }
    };
  }

  /** Ends writing and reads one batch, by its place among those that were not empty. */
  public Batch read(int index) throws IOException {
    try (DataInputStream input = open()) {
      input.skipNBytes(blockOffsets.get(index));
      return readBlock(input);
    }
  }

  private DataInputStream open() throws IOException {
    finish();
    return new DataInputStream(new BufferedInputStream(Files.newInputStream(path)));
  }

  private Batch readBlock(DataInputStream input) throws IOException {
    byte[] block = new byte[input.readInt()];
    input.readFully(block);
    return new BlockCodec(types).decode(block, 0, block.length);
  }

  @Override
  public void close() throws IOException {
    try {
      finish();
    } finally {
      Files.deleteIfExists(path);
    }
  }
}

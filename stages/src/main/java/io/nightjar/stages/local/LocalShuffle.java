package io.nightjar.stages.local;

import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle of a job whose maps and reducers share a JVM. Blocks stay in memory while there is
 * room, and otherwise go to a file, once. Only their keys are sorted.
 */
final class LocalShuffle implements Closeable {
  /** A serialized block, in memory or else at an offset of the file. */
  private record Entry(ShuffleKey key, @Nullable DataOutputBuffer block, long offset, int length) {}

  private final Path file;
  private final List<List<Entry>> partitions = new ArrayList<>();
  private @Nullable FileChannel channel;
  private long fileBytes;
  private long memoryBytes;

  LocalShuffle(Path file, int partitionCount) {
    this.file = file;
    for (int partition = 0; partition < partitionCount; partition++) {
      partitions.add(new ArrayList<>());
    }
  }

  void add(ShuffleKey key, ShuffleBlock block) throws IOException {
    int length = block.serializedBytes();
    DataOutputBuffer serialized = new DataOutputBuffer(length);
    block.write(serialized);
    if (!keep(key, serialized)) {
      long offset = reserveInFile(key, length);
      ByteBuffer bytes = ByteBuffer.wrap(serialized.getData(), 0, length);
      while (bytes.hasRemaining()) {
        channel().write(bytes, offset + bytes.position());
      }
    }
  }

  private synchronized boolean keep(ShuffleKey key, DataOutputBuffer block) {
    List<Entry> partition = partitions.get(key.partition());
    if (!MachineShares.tryReserveShuffle(block.getLength())) {
      return false;
    }
    memoryBytes += block.getLength();
    partition.add(new Entry(key, block, 0, block.getLength()));
    return true;
  }

  private synchronized long reserveInFile(ShuffleKey key, int length) {
    partitions.get(key.partition()).add(new Entry(key, null, fileBytes, length));
    fileBytes += length;
    return fileBytes - length;
  }

  private synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              file,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
    }
    return channel;
  }

  /** Hands over a partition's records, in order. */
  synchronized RawKeyValueIterator take(int partition) {
    List<Entry> entries = partitions.set(partition, new ArrayList<>());
    entries.sort(Comparator.comparing(Entry::key));
    return new Records(new ArrayDeque<>(entries));
  }

  private synchronized void release(long bytes) {
    long released = Math.min(bytes, memoryBytes);
    memoryBytes -= released;
    MachineShares.releaseShuffle(released);
  }

  private byte[] load(Entry entry) throws IOException {
    DataOutputBuffer block = entry.block();
    if (block != null) {
      release(entry.length());
      return block.getData();
    }
    byte[] data = new byte[entry.length()];
    ByteBuffer bytes = ByteBuffer.wrap(data);
    while (bytes.hasRemaining()) {
      if (channel().read(bytes, entry.offset() + bytes.position()) < 0) {
        throw new EOFException(file + " ends early");
      }
    }
    return data;
  }

  @Override
  public synchronized void close() throws IOException {
    partitions.clear();
    release(memoryBytes);
    if (channel != null) {
      channel.close();
    }
  }

  private final class Records implements RawKeyValueIterator {
    private final Deque<Entry> entries;
    private final DataOutputBuffer keyBytes = new DataOutputBuffer();
    private final DataInputBuffer key = new DataInputBuffer();
    private final DataInputBuffer value = new DataInputBuffer();
    private final Progress progress = new Progress();
    private @Nullable Entry current;

    Records(Deque<Entry> entries) {
      this.entries = entries;
    }

    @Override
    public boolean next() throws IOException {
      current = entries.poll();
      if (current == null) {
        return false;
      }
      current.key().write(keyBytes.reset());
      key.reset(keyBytes.getData(), keyBytes.getLength());
      return true;
    }

    @Override
    public DataInputBuffer getKey() {
      return key;
    }

    @Override
    public DataInputBuffer getValue() throws IOException {
      if (current != null) {
        value.reset(load(current), current.length());
        current = null;
      }
      return value;
    }

    @Override
    public Progress getProgress() {
      return progress;
    }

    @Override
    public void close() {}
  }
}

package io.nightjar.stages.shuffle;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * Where a block goes, and its place there. A reducer gets blocks by tag, then by map task, then in
 * the order they were sent, so its rows come in the same order in every attempt.
 */
public final class ShuffleKey implements WritableComparable<ShuffleKey> {
  private static final int GROUP_BYTES = 2 * Integer.BYTES;

  private int partition;
  private int tag;
  private int mapTask;
  private long sequence;

  /** For Hadoop, which then reads the fields. */
  public ShuffleKey() {}

  public ShuffleKey(int partition, int tag, int mapTask, long sequence) {
    this.partition = partition;
    this.tag = tag;
    this.mapTask = mapTask;
    this.sequence = sequence;
  }

  public int partition() {
    return partition;
  }

  public int tag() {
    return tag;
  }

  @Override
  public void write(DataOutput output) throws IOException {
    output.writeInt(partition);
    output.writeInt(tag);
    output.writeInt(mapTask);
    output.writeLong(sequence);
  }

  @Override
  public void readFields(DataInput input) throws IOException {
    partition = input.readInt();
    tag = input.readInt();
    mapTask = input.readInt();
    sequence = input.readLong();
  }

  @Override
  public int compareTo(ShuffleKey other) {
    int order = compareGroups(other);
    if (order == 0) {
      order = Integer.compare(mapTask, other.mapTask);
    }
    return order == 0 ? Long.compare(sequence, other.sequence) : order;
  }

  private int compareGroups(ShuffleKey other) {
    return partition == other.partition
        ? Integer.compare(tag, other.tag)
        : Integer.compare(partition, other.partition);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShuffleKey key && compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(partition, tag, mapTask, sequence);
  }

  @Override
  public String toString() {
    return "partition " + partition + " tag " + tag + " map " + mapTask + " block " + sequence;
  }

  /** Makes the blocks of one tag one group. */
  public static final class Grouping extends WritableComparator {
    public Grouping() {
      super(ShuffleKey.class);
    }

    @Override
    public int compare(
        byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
      return compareBytes(left, leftStart, GROUP_BYTES, right, rightStart, GROUP_BYTES);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature.
    public int compare(WritableComparable left, WritableComparable right) {
      return ((ShuffleKey) left).compareGroups((ShuffleKey) right);
    }
  }
}

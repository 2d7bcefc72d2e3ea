package io.nightjar.stages.shuffle;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.vector.Batch;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.Writable;

/** An encoded block of rows as a MapReduce value. */
public final class ShuffleBlock implements Writable {
  private byte[] data;
  private int length;

  /** For Hadoop, which then reads the fields. */
  public ShuffleBlock() {
    data = new byte[0];
  }

  /** A view of the codec's buffer, good until the codec is used again. */
  @SuppressWarnings("ByteBufferBackingArray") // The codec's buffers start at their array's start.
  public ShuffleBlock(BlockCodec codec, Batch batch) {
    ByteBuffer block = codec.encode(batch);
    data = block.array();
    length = block.remaining();
  }

  public Batch decode(BlockCodec codec) {
    return codec.decode(data, 0, length);
  }

  public int serializedBytes() {
    return Integer.BYTES + length;
  }

  @Override
  public void write(DataOutput output) throws IOException {
    output.writeInt(length);
    output.write(data, 0, length);
  }

  @Override
  public void readFields(DataInput input) throws IOException {
    length = input.readInt();
    // Never reused: decoded strings point into it.
    data = new byte[length];
    input.readFully(data);
  }
}

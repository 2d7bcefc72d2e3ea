package io.nightjar.runtime.block;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A batch as bytes, for shuffle records, exchange files and spills. One thread at a time may
 * encode; decoding keeps no state.
 *
 * <p>A block is a version byte, the row count, each column, and padding that lets the last packed
 * number be read as a whole long. Types are not stored. A column is a bitmap of its NULLs, if it
 * has any, and then its other values:
 *
 * <ul>
 *   <li>longs: the least, then each one's distance from it, in as many bytes as the widest needs;
 *   <li>doubles: eight bytes each;
 *   <li>wide decimals: the low halves as longs, then the high halves unless all values fit a long;
 *   <li>strings: lengths and text, or those of the dictionary entries in use followed by codes;
 *   <li>arrays: lengths, then a column of the elements;
 *   <li>structs: a column for each field.
 * </ul>
 */
public final class BlockCodec {
  private static final int VERSION = 1;

  private final List<DataType> types;
  private final BlockOutput output = new BlockOutput();
  private final ColumnEncoder encoder = new ColumnEncoder(output);

  public BlockCodec(List<DataType> types) {
    this.types = List.copyOf(types);
  }

  /** The block, from the start of a heap buffer that the next call overwrites. */
  public ByteBuffer encode(Batch batch) {
    output.clear();
    output.writeByte(VERSION);
    output.writeInt(batch.size());
    for (int column = 0; column < types.size(); column++) {
      encoder.write(batch.column(column), batch.size());
    }
    return output.finish();
  }

  /** Reads a block. Its strings point into {@code data}, which must never change afterwards. */
  public Batch decode(byte[] data, int offset, int length) {
    BlockInput input = new BlockInput(data, offset);
    int version = input.readByte();
    if (version != VERSION) {
      throw new IllegalArgumentException("block of version " + version + ", not " + VERSION);
    }
    int size = input.readInt();
    Vector[] columns = new Vector[types.size()];
    ColumnDecoder decoder = new ColumnDecoder(input);
    for (int column = 0; column < columns.length; column++) {
      columns[column] = decoder.read(types.get(column), size);
    }
    if (input.position() + BlockOutput.PADDING != offset + length) {
      throw new IllegalArgumentException("block of " + length + " bytes does not hold " + types);
    }
    return Batch.of(size, columns);
  }
}

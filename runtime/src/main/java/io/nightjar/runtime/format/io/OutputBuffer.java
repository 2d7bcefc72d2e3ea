package io.nightjar.runtime.format.io;

import io.nightjar.runtime.error.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing byte array for one thread, open to direct writes. */
public final class OutputBuffer extends OutputStream {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] data = new byte[256];
  private int size;

  /** The backing array, until the next write. */
  public byte[] data() {
    return data;
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** Adds bytes for the caller to fill and returns the first. Read {@link #data} afterwards. */
  public int reserve(long count) {
    if (count > data.length - size) {
      grow(size + count);
    }
    int start = size;
    size += (int) count;
    return start;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new UserException("some rows are too large to write: together they pass 2 GiB");
    }
    data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * data.length)));
  }

  @Override
  public void write(int value) {
    int at = reserve(1);
    data[at] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int start, int length) {
    int at = reserve(length);
    System.arraycopy(source, start, data, at, length);
  }

  public void writeIntLittleEndian(int value) {
    int at = reserve(Integer.BYTES);
    LittleEndian.putInt(data, at, value);
  }

  public byte[] toArray() {
    return Arrays.copyOf(data, size);
  }

  /** Moves the contents to a stream. */
  public void drainTo(OutputStream output) throws IOException {
    output.write(data, 0, size);
    size = 0;
  }
}

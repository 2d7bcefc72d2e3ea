package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;

/** A position in a decompressed page. The array has {@link #PADDING} spare bytes after its end. */
final class PageBytes {
  /** Lets decoders load whole words, and whole groups of eight packed values, at the very end. */
  static final int PADDING = 48;

  final byte[] data;
  final int end;
  int position;

  PageBytes(byte[] data, int position, int end) {
    this.data = data;
    this.position = position;
    this.end = end;
  }

  /** Passes over some bytes and returns the first. */
  int advance(long count) {
    if (count < 0 || count > end - position) {
      throw new IllegalStateException("a page ends early");
    }
    int start = position;
    position += (int) count;
    return start;
  }

  PageBytes slice(int count) {
    int start = advance(count);
    return new PageBytes(data, start, position);
  }

  PageBytes lengthPrefixedSlice() {
    return slice(LittleEndian.getInt(data, advance(Integer.BYTES)));
  }

  int readByte() {
    return data[advance(1)] & 0xFF;
  }

  long readVarint() {
    long value = 0;
    int next;
    int shift = 0;
    do {
      next = readByte();
      value |= (long) (next & 0x7F) << shift;
      shift += 7;
    } while (next >= 0x80);
    return value;
  }

  long readZigZag() {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}

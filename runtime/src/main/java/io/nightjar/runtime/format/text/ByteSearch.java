package io.nightjar.runtime.format.text;

import io.nightjar.runtime.format.io.LittleEndian;

/** Finds bytes eight at a time. */
public final class ByteSearch {
  static final long HIGH_BITS = 0x8080_8080_8080_8080L;
  private static final long LOW_BITS = 0x0101_0101_0101_0101L;

  private ByteSearch() {}

  static long repeat(byte value) {
    return (value & 0xFFL) * LOW_BITS;
  }

  /** A word whose lowest set bit is in the first byte that equals the repeated one. */
  static long matches(long word, long repeated) {
    long difference = word ^ repeated;
    return (difference - LOW_BITS) & ~difference & HIGH_BITS;
  }

  /** Where either byte first is, or {@code end}. */
  public static int indexOf(byte[] data, int start, int end, byte first, byte second) {
    long firsts = repeat(first);
    long seconds = repeat(second);
    int at = start;
    for (int words = Math.min(end, data.length - Long.BYTES + 1); at < words; at += Long.BYTES) {
      long word = LittleEndian.getLong(data, at);
      long found = matches(word, firsts) | matches(word, seconds);
      if (found != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    while (at < end && data[at] != first && data[at] != second) {
      at++;
    }
    return Math.min(at, end);
  }

  /** Where a sequence first is, or {@code end}. */
  public static int indexOf(byte[] data, int start, int end, byte[] sequence) {
    byte first = sequence[0];
    int at = indexOf(data, start, end, first, first);
    while (sequence.length > 1 && at < end && !startsWith(data, at, end, sequence)) {
      at = indexOf(data, at + 1, end, first, first);
    }
    return at;
  }

  public static boolean startsWith(byte[] data, int start, int end, byte[] prefix) {
    if (end - start < prefix.length) {
      return false;
    }
    for (int i = 0; i < prefix.length; i++) {
      if (data[start + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }

  public static boolean equals(byte[] data, int start, int end, byte[] other) {
    return end - start == other.length && startsWith(data, start, end, other);
  }

  /** The first position that holds no space or control character, or {@code end}. */
  public static int skipBlanks(byte[] data, int start, int end) {
    int at = start;
    while (at < end && (data[at] & 0xFF) <= ' ') {
      at++;
    }
    return at;
  }

  /** Where a range ends without its last spaces and control characters. */
  public static int trimEnd(byte[] data, int start, int end) {
    int at = end;
    while (at > start && (data[at - 1] & 0xFF) <= ' ') {
      at--;
    }
    return at;
  }
}

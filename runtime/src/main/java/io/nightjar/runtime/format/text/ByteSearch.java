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

  /** A word with the high bit set in each byte that equals the repeated one. */
  static long matches(long word, long repeated) {
    long difference = word ^ repeated;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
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

  /**
   * Notes where each field of a line ends, in one pass. The array has a spare word after the line.
   *
   * @param special a byte that needs the caller's own rules
   * @return the number of fields; -1 if the special byte occurs or {@code ends} is nearly full
   */
  public static int splitLine(
      byte[] data, int start, int end, byte separator, byte special, int[] ends) {
    long separators = repeat(separator);
    long specials = repeat(special);
    int count = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long word = LittleEndian.getLong(data, at);
      long inLine = end - at >= Long.BYTES ? -1 : (1L << (8 * (end - at))) - 1;
      if ((matches(word, specials) & inLine) != 0 || count >= ends.length - Long.BYTES) {
        return -1;
      }
      for (long found = matches(word, separators) & inLine; found != 0; found &= found - 1) {
        ends[count++] = at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    ends[count] = end;
    return count + 1;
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

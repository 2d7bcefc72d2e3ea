package io.nightjar.runtime.function.string;

import io.nightjar.runtime.function.kernel.TextOutput;
import io.nightjar.runtime.vector.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Finds characters in UTF-8 bytes. Offsets are into the backing array. */
final class Utf8 {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  private static boolean continues(byte value) {
    return (value & 0xc0) == 0x80;
  }

  /** The number of characters. */
  static int count(byte[] data, int from, int to) {
    int count = to - from;
    for (int at = from; at < to; at++) {
      count -= continues(data[at]) ? 1 : 0;
    }
    return count;
  }

  static int length(Bytes text) {
    return count(text.data(), text.start(), text.end());
  }

  /** The offset so many characters on, at most {@code end}. */
  static int advance(byte[] data, int from, int end, long characters) {
    if (characters >= end - from) {
      return end;
    }
    int at = from;
    for (long left = characters; left > 0 && at < end; left--) {
      do {
        at++;
      } while (at < end && continues(data[at]));
    }
    return at;
  }

  /** The offset of the character before another. */
  static int previous(byte[] data, int start, int offset) {
    int at = offset - 1;
    while (at > start && continues(data[at])) {
      at--;
    }
    return at;
  }

  static Bytes slice(Bytes text, int from, int to) {
    return new Bytes(text.data(), from, to - from);
  }

  static boolean isAscii(Bytes text) {
    int bits = 0;
    for (int at = text.start(); at < text.end(); at++) {
      bits |= text.data()[at];
    }
    return bits >= 0;
  }

  /** Whether the part lies at an offset, where there is room for it. */
  static boolean isAt(byte[] data, int offset, Bytes part) {
    // Parts are short and mostly differ at once, where a plain loop beats Arrays.equals.
    for (int i = 0; i < part.length(); i++) {
      if (data[offset + i] != part.data()[part.start() + i]) {
        return false;
      }
    }
    return true;
  }

  /** The first offset of a part between two others, or -1. */
  static int find(byte[] data, int from, int to, Bytes part) {
    if (part.length() == 0) {
      return from;
    }
    int reach = part.length() - 1;
    long firsts = Byte.toUnsignedLong(part.data()[part.start()]) * LOW_BITS;
    long lasts = Byte.toUnsignedLong(part.data()[part.start() + reach]) * LOW_BITS;
    int at = from;
    // Tries eight offsets at once by their first and last byte, reading past the end while it can.
    for (; at < to - reach && at + reach <= data.length - Long.BYTES; at += Long.BYTES) {
      long differences =
          ((long) WORDS.get(data, at) ^ firsts) | ((long) WORDS.get(data, at + reach) ^ lasts);
      for (long hits = (differences - LOW_BITS) & ~differences & HIGH_BITS;
          hits != 0;
          hits &= hits - 1) {
        int offset = at + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
        if (offset < to - reach && isAt(data, offset, part)) {
          return offset;
        }
      }
    }
    for (; at < to - reach; at++) {
      if (isAt(data, at, part)) {
        return at;
      }
    }
    return -1;
  }

  /** The parts between the occurrences of a delimiter; an empty one splits nothing. */
  static List<Bytes> split(Bytes text, Bytes delimiter, int limit) {
    List<Bytes> parts = new ArrayList<>();
    int from = text.start();
    while (delimiter.length() > 0 && parts.size() + 1 != limit) {
      int at = find(text.data(), from, text.end(), delimiter);
      if (at < 0) {
        break;
      }
      parts.add(slice(text, from, at));
      from = at + delimiter.length();
    }
    parts.add(slice(text, from, text.end()));
    return parts;
  }

  static Bytes join(List<Bytes> parts, Bytes separator) {
    long length = (long) separator.length() * Math.max(0, parts.size() - 1);
    for (Bytes part : parts) {
      length += part.length();
    }
    ByteBuffer joined = ByteBuffer.allocate(TextOutput.checkedLength(length));
    for (int i = 0; i < parts.size(); i++) {
      joined.put(separator.data(), separator.start(), i > 0 ? separator.length() : 0);
      joined.put(parts.get(i).data(), parts.get(i).start(), parts.get(i).length());
    }
    return Bytes.of(joined.array());
  }
}

package io.nightjar.runtime.function.string;

import io.nightjar.runtime.function.kernel.TextOutput;
import io.nightjar.runtime.vector.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds characters in UTF-8 bytes. Offsets are into the backing array. */
public final class Utf8 {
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
    return Arrays.equals(
        data, offset, offset + part.length(), part.data(), part.start(), part.end());
  }

  /** The first offset of a part between two others, or -1. */
  public static int find(byte[] data, int from, int to, Bytes part) {
    if (part.length() == 0) {
      return from;
    }
    int reach = part.length() - 1;
    byte first = part.data()[part.start()];
    byte last = part.data()[part.start() + reach];
    for (int at = from; at < to - reach; at++) {
      if (((data[at] ^ first) | (data[at + reach] ^ last)) == 0 && isAt(data, at, part)) {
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

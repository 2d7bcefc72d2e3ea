package io.nightjar.runtime.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One string or binary value: a view of bytes that nobody changes. Ordered as unsigned bytes. */
public final class Bytes implements Comparable<Bytes>, Serializable {
  private static final long serialVersionUID = 1L;
  public static final Bytes EMPTY = of(new byte[0]);

  private final byte[] data;
  private final int start;
  private final int length;

  public Bytes(byte[] data, int start, int length) {
    this.data = data;
    this.start = start;
    this.length = length;
  }

  public static Bytes of(byte[] data) {
    return new Bytes(data, 0, data.length);
  }

  public static Bytes of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public byte[] data() {
    return data;
  }

  public int start() {
    return start;
  }

  public int length() {
    return length;
  }

  public int end() {
    return start + length;
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(data, start, end());
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(data, start, end(), other.data, other.start, other.end());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that
        && Arrays.equals(data, start, end(), that.data, that.start, that.end());
  }

  @Override
  public int hashCode() {
    int hash = 1;
    for (int at = start; at < end(); at++) {
      hash = 31 * hash + data[at];
    }
    return hash;
  }

  /** The bytes read as UTF-8. */
  @Override
  public String toString() {
    return new String(data, start, length, UTF_8);
  }

  /** A view travels without the rest of its buffer. */
  private Object writeReplace() {
    return length == data.length ? this : of(toArray());
  }
}

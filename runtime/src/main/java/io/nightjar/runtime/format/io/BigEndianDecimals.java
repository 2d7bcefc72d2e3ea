package io.nightjar.runtime.format.io;

/** Unscaled decimals as big-endian two's complement bytes, the form that Parquet and Avro share. */
public final class BigEndianDecimals {
  /** The length that holds every decimal. */
  public static final int BYTES = 2 * Long.BYTES;

  private BigEndianDecimals() {}

  /** Bits 0 to 63. */
  public static long low(byte[] data, int start, int length) {
    if (length >= Long.BYTES) {
      return Long.reverseBytes(LittleEndian.getLong(data, start + length - Long.BYTES));
    }
    long value = length == 0 ? 0 : data[start];
    for (int i = 1; i < length; i++) {
      value = (value << 8) | (data[start + i] & 0xFF);
    }
    return value;
  }

  /** Bits 64 to 127. */
  public static long high(byte[] data, int start, int length) {
    return length > Long.BYTES
        ? low(data, start, length - Long.BYTES)
        : low(data, start, length) >> 63;
  }

  public static void put(byte[] data, int at, long high, long low) {
    LittleEndian.putLong(data, at, Long.reverseBytes(high));
    LittleEndian.putLong(data, at + Long.BYTES, Long.reverseBytes(low));
  }
}

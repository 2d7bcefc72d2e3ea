package io.nightjar.runtime.format.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned little-endian access to byte arrays. */
public final class LittleEndian {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static int getInt(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  public static long getLong(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  public static void putInt(byte[] data, int at, int value) {
    INTS.set(data, at, value);
  }

  public static void putLong(byte[] data, int at, long value) {
    LONGS.set(data, at, value);
  }
}

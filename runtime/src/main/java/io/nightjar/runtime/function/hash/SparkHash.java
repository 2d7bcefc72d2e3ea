package io.nightjar.runtime.function.hash;

import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.vector.Bytes;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two hashes that Spark offers for values of any type, bit for bit. */
enum SparkHash {
  /** Murmur3 of 32 bits, except that each byte after the last whole word counts as a word. */
  MURMUR3 {
    @Override
    long of(ByteBuffer bytes, long seed) {
      int length = bytes.remaining();
      int hash = (int) seed;
      while (bytes.hasRemaining()) {
        int word = bytes.remaining() >= Integer.BYTES ? bytes.getInt() : bytes.get();
        hash =
            Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13)
                    * 5
                + 0xe6546b64;
      }
      hash ^= length;
      hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
      hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
      return hash ^ (hash >>> 16);
    }
  },
  XXHASH64 {
    @Override
    long of(ByteBuffer bytes, long seed) {
      int length = bytes.remaining();
      long hash = (length >= STRIPE_BYTES ? stripes(bytes, seed) : seed + PRIME_5) + length;
      while (bytes.remaining() >= Long.BYTES) {
        hash = Long.rotateLeft(hash ^ round(0, bytes.getLong()), 27) * PRIME_1 + PRIME_4;
      }
      if (bytes.remaining() >= Integer.BYTES) {
        hash =
            Long.rotateLeft(hash ^ (Integer.toUnsignedLong(bytes.getInt()) * PRIME_1), 23) * PRIME_2
                + PRIME_3;
      }
      while (bytes.hasRemaining()) {
        hash = Long.rotateLeft(hash ^ (Byte.toUnsignedLong(bytes.get()) * PRIME_5), 11) * PRIME_1;
      }
      hash = (hash ^ (hash >>> 33)) * PRIME_2;
      hash = (hash ^ (hash >>> 29)) * PRIME_3;
      return hash ^ (hash >>> 32);
    }
  };

  private static final long SEED = 42;
  private static final int STRIPE_BYTES = 32;
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;

  abstract long of(ByteBuffer bytes, long seed);

  /** Each argument's hash seeds the next. */
  long ofArguments(CallSite site, @Nullable Object[] values) {
    long hash = SEED;
    for (int i = 0; i < values.length; i++) {
      hash = ofValue(site.type(i), values[i], hash);
    }
    return hash;
  }

  private long ofValue(DataType type, @Nullable Object value, long seed) {
    if (!(value instanceof List<?> items)) {
      return value == null ? seed : of(encode(type, value).order(ByteOrder.LITTLE_ENDIAN), seed);
    }
    long hash = seed;
    for (int i = 0; i < items.size(); i++) {
      hash =
          ofValue(
              type.kind() == Kind.STRUCT ? type.fields().get(i).type() : type.elementType(),
              items.get(i),
              hash);
    }
    return hash;
  }

  private static ByteBuffer encode(DataType type, Object value) {
    if (value instanceof Bytes bytes) {
      return ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length());
    }
    if (value instanceof BigInteger wide) {
      return ByteBuffer.wrap(wide.toByteArray());
    }
    ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    // Adding zero turns -0.0 into 0.0.
    return (switch (type.kind()) {
          case FLOAT -> buffer.putInt(Float.floatToIntBits(((Double) value).floatValue() + 0.0f));
          case DOUBLE -> buffer.putLong(Double.doubleToLongBits((Double) value + 0.0));
          case BOOLEAN, TINYINT, SMALLINT, INT, DATE, YEAR_MONTH_INTERVAL ->
              buffer.putInt(((Long) value).intValue());
          default -> buffer.putLong((Long) value);
        })
        .flip();
  }

  private static long stripes(ByteBuffer bytes, long seed) {
    long[] lanes = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1};
    while (bytes.remaining() >= STRIPE_BYTES) {
      for (int lane = 0; lane < lanes.length; lane++) {
        lanes[lane] = round(lanes[lane], bytes.getLong());
      }
    }
    long hash =
        Long.rotateLeft(lanes[0], 1)
            + Long.rotateLeft(lanes[1], 7)
            + Long.rotateLeft(lanes[2], 12)
            + Long.rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      hash = (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return hash;
  }

  private static long round(long lane, long word) {
    return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
  }
}

package io.nightjar.runtime.vector;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** 128-bit two's complement integers, in halves: the unscaled values of long decimals. */
public final class WideVector extends Vector {
  private final long[] high;
  private final long[] low;

  public WideVector(int size, boolean @Nullable [] nulls, long[] high, long[] low) {
    super(size, nulls);
    this.high = high;
    this.low = low;
  }

  public static BigInteger toBigInteger(long high, long low) {
    return high == low >> 63
        ? BigInteger.valueOf(low)
        : new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  public long[] high() {
    return high;
  }

  public long[] low() {
    return low;
  }

  @Override
  public WideVector withNulls(boolean @Nullable [] newNulls) {
    return new WideVector(size(), newNulls, high, low);
  }

  @Override
  public long sizeInBytes() {
    return 2L * Long.BYTES * size();
  }

  @Override
  Object boxed(int row) {
    return toBigInteger(high[row], low[row]);
  }

  @Override
  Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls) {
    return new WideVector(count, takenNulls, pick(high, rows, count), pick(low, rows, count));
  }

  /** Collects 128-bit integers. */
  public static final class Builder extends VectorBuilder {
    private long[] high;
    private long[] low;

    public Builder(int capacity) {
      super(capacity);
      high = new long[capacity];
      low = new long[capacity];
    }

    public void appendWide(long highHalf, long lowHalf) {
      int row = reserve(1);
      high[row] = highHalf;
      low[row] = lowHalf;
    }

    @Override
    void appendBoxed(Object value) {
      BigInteger number = (BigInteger) value;
      appendWide(number.shiftRight(Long.SIZE).longValue(), number.longValue());
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
      WideVector wide = (WideVector) source;
      System.arraycopy(wide.high, from, high, at, count);
      System.arraycopy(wide.low, from, low, at, count);
    }

    @Override
    void copy(Vector source, int[] rows, int from, int count, int at) {
      WideVector wide = (WideVector) source;
      for (int i = 0; i < count; i++) {
        high[at + i] = wide.high[rows[from + i]];
        low[at + i] = wide.low[rows[from + i]];
      }
    }

    @Override
    void resize(int capacity) {
      high = Arrays.copyOf(high, capacity);
      low = Arrays.copyOf(low, capacity);
    }

    @Override
    public long sizeInBytes() {
      return 2L * Long.BYTES * size();
    }

    @Override
    public WideVector build() {
      return new WideVector(size(), nulls(), high, low);
    }
  }
}

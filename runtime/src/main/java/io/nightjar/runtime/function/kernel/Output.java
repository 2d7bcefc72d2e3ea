package io.nightjar.runtime.function.kernel;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import io.nightjar.runtime.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The results of one batch, as a generated loop writes them, in row order. There is a {@code set}
 * method for each Java type that a function's method may return.
 */
public final class Output {
  private static final long[] NO_LONGS = {};

  private final CallSite site;
  private final Input[] inputs;
  private final int size;
  private final long[] low;
  private final long[] high;
  private final double[] doubles;
  private final TextOutput text;
  private final @Nullable VectorBuilder nested;
  private boolean @Nullable [] nulls;
  private boolean ownsNulls;

  Output(
      CallSite site, Input[] inputs, boolean @Nullable [] skipped, int size, byte[] likelySource) {
    this.site = site;
    this.inputs = inputs;
    this.size = size;
    nulls = skipped;
    Storage storage = site.type().storage();
    low = storage == Storage.LONG || storage == Storage.WIDE ? new long[size] : NO_LONGS;
    high = storage == Storage.WIDE ? new long[size] : NO_LONGS;
    doubles = new double[storage == Storage.DOUBLE ? size : 0];
    text = new TextOutput(storage == Storage.BYTES ? size : 0, likelySource);
    nested = site.type().isNested() ? VectorBuilder.create(site.type(), size) : null;
  }

  public void setLong(int row, long value) {
    low[row] = value;
  }

  public void setInt(int row, int value) {
    low[row] = value;
  }

  public void setBoolean(int row, boolean value) {
    low[row] = value ? 1 : 0;
  }

  public void setDouble(int row, double value) {
    doubles[row] = value;
  }

  public void setInt128(int row, Int128 value) {
    low[row] = value.low();
    if (high.length > 0) {
      high[row] = value.high();
    }
  }

  public void setBigDecimal(int row, BigDecimal value) {
    setInt128(row, site.decimal(value));
  }

  public void setBytes(int row, @Nullable Bytes value) {
    if (value == null) {
      setNull(row);
    } else {
      text.set(row, value.data(), value.start(), value.length());
    }
  }

  public void setString(int row, @Nullable String value) {
    setBytes(row, value == null ? null : Bytes.of(value));
  }

  /** Takes a value boxed as the result type's storage says. */
  public void setObject(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
    } else if (nested != null) {
      fill(nested, row).append(value);
    } else if (value instanceof Long number) {
      low[row] = number;
    } else if (value instanceof Double number) {
      doubles[row] = number;
    } else if (value instanceof BigInteger number) {
      setInt128(row, Int128.of(number));
    } else {
      setBytes(row, (Bytes) value);
    }
  }

  /** Takes what the method threw for a row. */
  public void fail(RuntimeException problem, int row) {
    site.reject(problem, argument -> inputs[argument].getObject(row));
    setNull(row);
  }

  private void setNull(int row) {
    if (nulls == null || !ownsNulls) {
      nulls = nulls == null ? new boolean[size] : Arrays.copyOf(nulls, size);
      ownsNulls = true;
    }
    nulls[row] = true;
  }

  private static VectorBuilder fill(VectorBuilder builder, int rows) {
    while (builder.size() < rows) {
      builder.appendNull();
    }
    return builder;
  }

  Vector build() {
    return switch (site.type().storage()) {
      case LONG -> new LongVector(size, nulls, low);
      case DOUBLE -> new DoubleVector(size, nulls, doubles);
      case WIDE -> new WideVector(size, nulls, high, low);
      case BYTES -> text.build(nulls);
      case ARRAY, STRUCT -> fill(requireNonNull(nested), size).build();
    };
  }
}

package io.nightjar.runtime.function.kernel;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.function.define.Reflection;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.lang.reflect.Constructor;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One argument, as a generated loop reads it. There is a {@code get} method for each Java type that
 * a parameter may have; the JIT inlines it and removes the objects that it makes.
 */
public final class Input {
  private static final long[] NO_LONGS = {};
  private static final double[] NO_DOUBLES = {};
  private static final BytesVector NO_STRINGS = new BytesVector.Builder(0).build();

  private final int scale;
  private final @Nullable Constructor<?> preparer;
  private Vector vector = NO_STRINGS;
  private long[] low = NO_LONGS;
  private long[] high = NO_LONGS;
  private double[] doubles = NO_DOUBLES;
  private BytesVector strings = NO_STRINGS;
  private boolean constant;
  private @Nullable Bytes preparedFrom;
  private @Nullable Object prepared;

  Input(DataType type, @Nullable Constructor<?> preparer) {
    this.scale = type.scale();
    this.preparer = preparer;
  }

  /** Points this input at a batch's values; a constant has just one. */
  void load(Vector values, boolean isConstant) {
    vector = values;
    constant = isConstant;
    if (values instanceof LongVector longs) {
      low = longs.values();
    } else if (values instanceof DoubleVector numbers) {
      doubles = numbers.values();
    } else if (values instanceof BytesVector bytes) {
      strings = bytes;
    } else if (values instanceof WideVector wide) {
      low = wide.low();
      high = wide.high();
    }
  }

  public long getLong(int row) {
    return low[row];
  }

  public int getInt(int row) {
    return (int) low[row];
  }

  public boolean getBoolean(int row) {
    return low[row] != 0;
  }

  public double getDouble(int row) {
    return doubles[row];
  }

  public Int128 getInt128(int row) {
    long lowHalf = low[row];
    long highHalf = high.length == 0 ? lowHalf >> 63 : high[row];
    return new Int128(highHalf, lowHalf);
  }

  public BigDecimal getBigDecimal(int row) {
    Int128 unscaled = getInt128(row);
    return Decimals.toBigDecimal(unscaled.high(), unscaled.low(), scale);
  }

  public Bytes getBytes(int row) {
    return strings.bytes(row);
  }

  public String getString(int row) {
    return strings.bytes(row).toString();
  }

  /** The boxed value. Only this form can be NULL. */
  public @Nullable Object getObject(int row) {
    return vector.get(constant ? 0 : row);
  }

  /** What the parameter's class makes of the text; kept while the text stays the same. */
  public @Nullable Object getPrepared(int row) {
    Bytes text = strings.bytes(row);
    if (!text.equals(preparedFrom)) {
      prepared = Reflection.invoke(requireNonNull(preparer), text.toString());
      preparedFrom = Bytes.of(text.toArray());
    }
    return prepared;
  }

  /** The boxed values of the inputs from one on, for a variadic parameter. */
  public static @Nullable Object[] getRest(Input[] inputs, int first, int row) {
    @Nullable Object[] values = new Object[inputs.length - first];
    for (int i = 0; i < values.length; i++) {
      values[i] = inputs[first + i].getObject(row);
    }
    return values;
  }
}

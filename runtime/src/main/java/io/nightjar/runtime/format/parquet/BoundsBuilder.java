package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds the least and the greatest value of a column chunk. */
final class BoundsBuilder {
  /** Longer bounds would bloat the footer, so they are left out. */
  private static final int MAX_BOUND_BYTES = 1024;

  private final FileColumn leaf;
  private @Nullable Object min;
  private @Nullable Object max;

  BoundsBuilder(FileColumn leaf) {
    this.leaf = leaf;
  }

  /** Takes values, none of them NULL. */
  void add(Vector values) {
    if (values.size() == 0) {
      return;
    }
    if (values instanceof LongVector longs) {
      addLongs(longs.values(), values.size());
    } else if (values instanceof BytesVector bytes) {
      addBytes(bytes);
    } else if (values instanceof DoubleVector doubles) {
      addDoubles(doubles.values(), values.size());
    } else {
      addWide((WideVector) values);
    }
  }

  private void addLongs(long[] values, int count) {
    long least = values[0];
    long greatest = least;
    for (int i = 1; i < count; i++) {
      if (values[i] < least) {
        least = values[i];
      } else if (values[i] > greatest) {
        greatest = values[i];
      }
    }
    include(least, greatest);
  }

  private void addDoubles(double[] values, int count) {
    double least = values[0];
    double greatest = least;
    for (int i = 1; i < count; i++) {
      least = Math.min(least, values[i]);
      greatest = Math.max(greatest, values[i]);
    }
    // Bounds cover both zeros. One NaN makes both of them NaN.
    include(least == 0 ? -0.0 : least, greatest == 0 ? 0.0 : greatest);
  }

  private void addWide(WideVector values) {
    long[] high = values.high();
    long[] low = values.low();
    int least = 0;
    int greatest = 0;
    for (int i = 1; i < values.size(); i++) {
      if (Int128.compare(high[i], low[i], high[least], low[least]) < 0) {
        least = i;
      } else if (Int128.compare(high[i], low[i], high[greatest], low[greatest]) > 0) {
        greatest = i;
      }
    }
    include(
        WideVector.toBigInteger(high[least], low[least]),
        WideVector.toBigInteger(high[greatest], low[greatest]));
  }

  private void addBytes(BytesVector values) {
    int least = 0;
    int greatest = 0;
    for (int i = 1; i < values.size(); i++) {
      if (compare(values, i, least) < 0) {
        least = i;
      } else if (compare(values, i, greatest) > 0) {
        greatest = i;
      }
    }
    include(Bytes.of(values.bytes(least).toArray()), Bytes.of(values.bytes(greatest).toArray()));
  }

  private static int compare(BytesVector values, int left, int right) {
    byte[] data = values.data();
    int leftStart = values.starts()[left];
    int rightStart = values.starts()[right];
    int leftLength = values.lengths()[left];
    int rightLength = values.lengths()[right];
    if (leftLength > 0 && rightLength > 0 && data[leftStart] != data[rightStart]) {
      return Byte.compareUnsigned(data[leftStart], data[rightStart]);
    }
    return Arrays.compareUnsigned(
        data, leftStart, leftStart + leftLength, data, rightStart, rightStart + rightLength);
  }

  @SuppressWarnings("unchecked")
  private <T extends Comparable<T>> void include(T least, T greatest) {
    if (min == null || least.compareTo((T) min) < 0) {
      min = least;
    }
    if (max == null || greatest.compareTo((T) max) > 0) {
      max = greatest;
    }
  }

  Statistics build(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (min != null && max != null && !(max instanceof Double number && number.isNaN())) {
      byte[] least = encode(min);
      byte[] greatest = encode(max);
      if (Math.max(least.length, greatest.length) <= MAX_BOUND_BYTES) {
        statistics.setMin_value(least).setMax_value(greatest);
      }
    }
    return statistics;
  }

  private byte[] encode(Object bound) {
    if (leaf.element().type == Type.BYTE_ARRAY) {
      return ((Bytes) bound).toArray();
    }
    OutputBuffer encoded = new OutputBuffer();
    PlainEncoder.write(leaf.element().type, Vector.of(leaf.type(), List.of(bound)), encoded);
    return encoded.toArray();
  }
}

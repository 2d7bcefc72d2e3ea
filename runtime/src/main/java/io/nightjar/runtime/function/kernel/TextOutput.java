package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects strings in row order, copying none for as long as all are parts of one source buffer.
 */
public final class TextOutput {
  /** The most bytes that the strings of one batch may hold, and so the most that one may. */
  public static final int MAX_BYTES = 1 << 30;

  private final int[] starts;
  private final int[] lengths;
  private byte[] data;
  private boolean borrowed = true;
  private int used;

  public TextOutput(int size, byte[] source) {
    starts = new int[size];
    lengths = new int[size];
    data = source;
  }

  /** Refuses a string that is too long, before it is built. */
  public static int checkedLength(long length) {
    if (length > MAX_BYTES) {
      throw new UserException(
          "the strings that a function builds for one batch of rows exceed 1 GiB; build shorter ones");
    }
    return (int) length;
  }

  @SuppressWarnings("ReferenceEquality")
  void set(int row, byte[] source, int start, int length) {
    if (borrowed && (source == data || length == 0)) {
      starts[row] = length == 0 ? 0 : start;
      lengths[row] = length;
    } else {
      append(row, source, start, length);
    }
  }

  /** Adds bytes to the end of a row, which must be the latest. */
  public void append(int row, byte[] source, int start, int length) {
    if (borrowed) {
      copyBorrowed(row);
    }
    if (length > data.length - used) {
      int needed = checkedLength((long) used + length);
      data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * data.length)));
    }
    System.arraycopy(source, start, data, used, length);
    starts[row] = used - lengths[row];
    lengths[row] += length;
    used += length;
  }

  private void copyBorrowed(int rows) {
    byte[] source = data;
    data = new byte[starts.length * 16];
    borrowed = false;
    for (int row = 0; row < rows; row++) {
      int length = lengths[row];
      lengths[row] = 0;
      append(row, source, starts[row], length);
    }
  }

  public BytesVector build(boolean @Nullable [] nulls) {
    return new BytesVector(starts.length, nulls, data, starts, lengths);
  }
}

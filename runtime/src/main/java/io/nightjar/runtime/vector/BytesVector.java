package io.nightjar.runtime.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings or binaries as ranges of one buffer. Ranges may overlap and lie in any order, so taking
 * rows copies no text and a reader can point into its page or dictionary.
 */
public final class BytesVector extends Vector {
  private static final int RANGE_BYTES = 2 * Integer.BYTES;

  private final byte[] data;
  private final int[] starts;
  private final int[] lengths;
  private final @Nullable Coding coding;

  /**
   * A shortcut for whoever wants it: each row that is not NULL equals the dictionary's entry at its
   * code. Batches of one source share the dictionary object, so work on it can be kept by identity.
   * The dictionary holds no NULL, and may hold entries that no row uses. Every code is in range.
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Coding(BytesVector dictionary, int[] codes) {}

  public BytesVector(
      int size, boolean @Nullable [] nulls, byte[] data, int[] starts, int[] lengths) {
    this(size, nulls, data, starts, lengths, null);
  }

  private BytesVector(
      int size,
      boolean @Nullable [] nulls,
      byte[] data,
      int[] starts,
      int[] lengths,
      @Nullable Coding coding) {
    super(size, nulls);
    this.data = data;
    this.starts = starts;
    this.lengths = lengths;
    this.coding = coding;
  }

  /** Rows given as codes into a dictionary. */
  public static BytesVector coded(
      int size, boolean @Nullable [] nulls, BytesVector dictionary, int[] codes) {
    return new BytesVector(
        size,
        nulls,
        dictionary.data,
        pick(dictionary.starts, codes, size),
        pick(dictionary.lengths, codes, size),
        new Coding(dictionary, codes));
  }

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  public @Nullable Coding coding() {
    return coding;
  }

  public Bytes bytes(int row) {
    return new Bytes(data, starts[row], lengths[row]);
  }

  @Override
  public BytesVector withNulls(boolean @Nullable [] newNulls) {
    return new BytesVector(size(), newNulls, data, starts, lengths, coding);
  }

  @Override
  public long sizeInBytes() {
    long bytes = (long) RANGE_BYTES * size();
    for (int row = 0; row < size(); row++) {
      bytes += lengths[row];
    }
    return bytes;
  }

  @Override
  Object boxed(int row) {
    return bytes(row);
  }

  @Override
  Vector gather(int[] rows, int count, boolean @Nullable [] takenNulls) {
    if (coding != null) {
      return coded(count, takenNulls, coding.dictionary(), pick(coding.codes(), rows, count));
    }
    return new BytesVector(
        count, takenNulls, data, pick(starts, rows, count), pick(lengths, rows, count));
  }

  /** Collects copies of values in a buffer of its own. */
  public static final class Builder extends VectorBuilder {
    private byte[] data;
    private int[] starts;
    private int[] lengths;
    private int used;

    public Builder(int capacity) {
      super(capacity);
      data = new byte[Math.min(capacity, Batch.TARGET_ROWS) * 8];
      starts = new int[capacity];
      lengths = new int[capacity];
    }

    public void appendBytes(byte[] source, int start, int length) {
      set(reserve(1), source, start, length);
    }

    private void set(int row, byte[] source, int start, int length) {
      if (length > data.length - used) {
        data = Arrays.copyOf(data, grown(data.length, (long) used + length));
      }
      System.arraycopy(source, start, data, used, length);
      starts[row] = used;
      lengths[row] = length;
      used += length;
    }

    private void set(int row, BytesVector source, int sourceRow) {
      if (!source.isNull(sourceRow)) {
        set(row, source.data, source.starts[sourceRow], source.lengths[sourceRow]);
      }
    }

    @Override
    void appendBoxed(Object value) {
      Bytes bytes = (Bytes) value;
      appendBytes(bytes.data(), bytes.start(), bytes.length());
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
      for (int i = 0; i < count; i++) {
        set(at + i, (BytesVector) source, from + i);
      }
    }

    @Override
    void copy(Vector source, int[] rows, int from, int count, int at) {
      for (int i = 0; i < count; i++) {
        set(at + i, (BytesVector) source, rows[from + i]);
      }
    }

    @Override
    void resize(int capacity) {
      starts = Arrays.copyOf(starts, capacity);
      lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    public long sizeInBytes() {
      return (long) RANGE_BYTES * size() + used;
    }

    @Override
    public BytesVector build() {
      return new BytesVector(size(), nulls(), data, starts, lengths);
    }
  }
}

package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows a batch by appending copies of rows. */
public final class BatchBuilder {
  private final VectorBuilder[] columns;
  private int size;

  public BatchBuilder(List<DataType> types, int capacity) {
    columns = new VectorBuilder[types.size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = VectorBuilder.create(types.get(index), capacity);
    }
  }

  public int size() {
    return size;
  }

  /** A column to append to directly; call {@link #endRow} once each has its value. */
  public VectorBuilder column(int index) {
    return columns[index];
  }

  public void endRow() {
    size++;
  }

  public void appendRow(List<? extends @Nullable Object> values) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].append(values.get(index));
    }
    size++;
  }

  public void append(Batch batch) {
    appendRange(batch, 0, batch.size());
  }

  public void appendRange(Batch batch, int from, int count) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].appendRange(batch.column(index), from, count);
    }
    size += count;
  }

  /** Appends the rows that {@code rows[from]} to {@code rows[from + count - 1]} name. */
  public void appendRows(Batch batch, int[] rows, int from, int count) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].appendRows(batch.column(index), rows, from, count);
    }
    size += count;
  }

  public long sizeInBytes() {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.sizeInBytes();
    }
    return bytes;
  }

  /** The rows so far, without a copy. */
  public Batch build() {
    Vector[] built = new Vector[columns.length];
    for (int index = 0; index < built.length; index++) {
      built[index] = columns[index].build();
    }
    return Batch.of(size, built);
  }
}

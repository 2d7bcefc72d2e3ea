package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import org.apache.parquet.format.RowGroup;

/** Reads one column of a table, row group by row group. Damage shows as a runtime exception. */
interface ColumnReader {
  static ColumnReader create(ParquetInput input, FileColumn root, Field column) {
    FileColumn stored = root.child(column.name()).orElse(null);
    if (stored == null) {
      return new Missing(column.type());
    }
    return stored.isLeaf()
        ? new FlatReader(input, stored, column.type())
        : new NestedReader(input, stored, column.type());
  }

  void start(RowGroup group);

  /** The most rows that the next call may pass. Ending batches with pages spares copying. */
  default int available() throws IOException {
    return Integer.MAX_VALUE;
  }

  Vector read(int count) throws IOException;

  /** Passes over {@code count} rows and gives some of them, named in ascending order. */
  default Vector gather(int count, int[] rows, int picks) throws IOException {
    return read(count).take(rows, picks);
  }

  default void skip(int count) throws IOException {
    read(count);
  }

  /** A column that was added to the table after the file was written. */
  record Missing(DataType type) implements ColumnReader {
    @Override
    public void start(RowGroup group) {}

    @Override
    public Vector read(int count) {
      return Vector.repeat(type, null, count);
    }
  }
}

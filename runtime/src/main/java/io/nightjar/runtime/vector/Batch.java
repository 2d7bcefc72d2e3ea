package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as columns. A batch is immutable but belongs to one thread until {@link #loaded}:
 * taking rows copies a column only when somebody reads it.
 */
public final class Batch {
  /** The size that producers aim for. Consumers take any size, zero included. */
  public static final int TARGET_ROWS = 4096;

  private static final int[] NO_ROWS = {};

  private final int size;
  // A column is either loaded, or is `rows` of its source.
  private final @Nullable Vector[] loaded;
  private final Vector[] sources;
  private final int[] rows;

  private Batch(int size, @Nullable Vector[] loaded, Vector[] sources, int[] rows) {
    this.size = size;
    this.loaded = loaded;
    this.sources = sources;
    this.rows = rows;
  }

  public static Batch of(int size, Vector... columns) {
    return new Batch(size, columns, columns, NO_ROWS);
  }

  public static Batch of(int size, List<Vector> columns) {
    return of(size, columns.toArray(new Vector[0]));
  }

  /** A batch of rows of boxed values. */
  public static Batch ofRows(
      List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
    BatchBuilder builder = new BatchBuilder(types, rows.size());
    rows.forEach(builder::appendRow);
    return builder.build();
  }

  public int size() {
    return size;
  }

  public int width() {
    return sources.length;
  }

  public Vector column(int index) {
    Vector column = loaded[index];
    if (column == null) {
      column = sources[index].take(rows, size);
      loaded[index] = column;
    }
    return column;
  }

  public List<Vector> columns() {
    List<Vector> columns = new ArrayList<>(width());
    for (int index = 0; index < width(); index++) {
      columns.add(column(index));
    }
    return columns;
  }

  /** This batch with every column loaded, so that threads can share it. */
  public Batch loaded() {
    return of(size, columns());
  }

  /** The given columns, in that order. */
  public Batch project(List<Integer> indexes) {
    @Nullable Vector[] keptLoaded = new Vector[indexes.size()];
    Vector[] keptSources = new Vector[indexes.size()];
    for (int i = 0; i < keptSources.length; i++) {
      keptLoaded[i] = loaded[indexes.get(i)];
      keptSources[i] = sources[indexes.get(i)];
    }
    return new Batch(size, keptLoaded, keptSources, rows);
  }

  /** The first {@code count} of the given rows. The caller must not change the array afterwards. */
  public Batch take(int[] taken, int count) {
    int[] sourceRows = rows.length == 0 ? taken : Vector.pick(rows, taken, count);
    return new Batch(count, new Vector[width()], sources, sourceRows);
  }

  /** Consecutive rows. */
  public Batch slice(int from, int count) {
    if (from == 0 && count == size) {
      return this;
    }
    int[] range = new int[count];
    for (int i = 0; i < count; i++) {
      range[i] = from + i;
    }
    return take(range, count);
  }

  /** The boxed values of a row. Not for hot loops. */
  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>(width());
    for (int index = 0; index < width(); index++) {
      values.add(column(index).get(row));
    }
    return values;
  }

  /** Roughly the bytes that a compact copy would hold. */
  public long sizeInBytes() {
    long bytes = 0;
    for (int index = 0; index < width(); index++) {
      bytes += column(index).sizeInBytes();
    }
    return bytes;
  }
}

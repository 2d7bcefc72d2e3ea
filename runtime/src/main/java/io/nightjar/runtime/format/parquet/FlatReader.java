package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads a primitive column. Rows are skipped lazily, so a page with no wanted row costs only its
 * header.
 */
final class FlatReader implements ColumnReader {
  private final DataType type;
  private final LeafPages pages;
  private LeafPages.@Nullable Page page;
  private int leftInPage;
  private int skipped;
  private int[] levels = {};

  FlatReader(ParquetInput input, FileColumn leaf, DataType type) {
    this.type = type;
    this.pages = new LeafPages(input, leaf.name(), leaf, type);
  }

  @Override
  public void start(RowGroup group) {
    pages.start(group);
    leftInPage = 0;
  }

  @Override
  public int available() throws IOException {
    if (leftInPage == 0) {
      leftInPage = pages.next();
      page = null;
      skipped = 0;
    }
    return leftInPage;
  }

  @Override
  public Vector read(int count) throws IOException {
    LeafPages.Page current = advance(count);
    int present = readLevels(current, count);
    Vector values = current.values().read(present);
    return present == count ? values : spread(values, type, levels, count, 1);
  }

  @Override
  public Vector gather(int count, int[] rows, int picks) throws IOException {
    LeafPages.Page current = advance(count);
    int present = readLevels(current, count);
    if (present == count) {
      return current.values().gather(count, rows, picks);
    }
    return spread(current.values().read(present), type, levels, count, 1).take(rows, picks);
  }

  @Override
  public void skip(int count) {
    leftInPage -= count;
    skipped += count;
  }

  private LeafPages.Page advance(int count) throws IOException {
    LeafPages.Page current = page == null ? pages.open() : page;
    page = current;
    while (skipped > 0) {
      int step = Math.min(skipped, Batch.TARGET_ROWS);
      current.values().skip(readLevels(current, step));
      skipped -= step;
    }
    leftInPage -= count;
    return current;
  }

  /** Counts the values among the next rows. Unless they all have one, their levels are kept. */
  private int readLevels(LeafPages.Page current, int count) {
    HybridDecoder definitions = current.definitions();
    if (definitions == null || definitions.skipIfAll(1, count)) {
      return count;
    }
    if (levels.length < count) {
      levels = new int[count];
    }
    definitions.read(levels, 0, count);
    int present = 0;
    for (int row = 0; row < count; row++) {
      present += levels[row];
    }
    return present;
  }

  /** Puts values in the rows whose level is {@code defined}, and NULL in the others. */
  static Vector spread(Vector values, DataType type, int[] levels, int count, int defined) {
    if (values.size() == count) {
      return values;
    }
    if (values.size() == 0) {
      return Vector.repeat(type, null, count);
    }
    boolean[] nulls = new boolean[count];
    int[] sources = new int[count];
    int next = 0;
    for (int row = 0; row < count; row++) {
      int present = levels[row] == defined ? 1 : 0;
      nulls[row] = present == 0;
      sources[row] = next & -present;
      next += present;
    }
    return values.take(sources, count).withNulls(nulls);
  }
}

package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.hash.KeyIndex;
import io.nightjar.runtime.operator.hash.KeyTable;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The rows of a build side while they are collected, which become a table or else are spilled. */
final class BuildRows {
  /** Keeps every column's text addressable, and the rows countable. */
  private static final long MAX_TEXT_BYTES = 1L << 30;

  private static final int VECTOR_OVERHEAD_BYTES = 96;
  private static final int ORDERING_BYTES_PER_ROW = 12;
  private static final int HASHING_BYTES_PER_ROW = 48;

  private final JoinLayout layout;
  private final KeyRanges ranges;
  private final Vector[] lastDictionaries;
  private List<Batch> matchable = new ArrayList<>();
  private List<Batch> unmatchable = new ArrayList<>();
  private int batchCount;
  private long rowCount;
  private long rowBytes;
  private long keyBytes;
  private long textBytes;

  BuildRows(JoinLayout layout) {
    this.layout = layout;
    ranges = new KeyRanges(layout);
    lastDictionaries = new Vector[layout.buildTypes().size()];
  }

  /**
   * Takes batches for as long as they fit, and at least two so that any budget makes progress.
   *
   * @return whether the source has ended
   */
  boolean fill(BatchSource source, MemoryBudget.Reservation memory) throws IOException {
    for (Batch batch = source.next(); batch != null; batch = source.next()) {
      add(batch);
      if (!fits(memory)
          && batchCount > 1
          && !(layout.keysSuffice() && dropDuplicates() && fits(memory))) {
        return false;
      }
    }
    return true;
  }

  /** Hands the rows over, and forgets them. */
  void drainTo(BatchSink sink) throws IOException {
    for (Batch batch : takeBatches()) {
      sink.write(batch);
    }
  }

  /** Makes the table, and forgets the rows. */
  JoinTable toTable() {
    int[] ids = new int[layout.keysSuffice() ? 0 : matchable.stream().mapToInt(Batch::size).sum()];
    KeyIndex index = index(keys(), ids);
    List<KeyFilter> filters = ranges.filters(index, keys(), rowCount);
    long indexBytes =
        index.sizeInBytes() + (ranges.isDense(rowCount) ? 0 : ranges.bitmapBytes(rowCount));
    return JoinTables.assemble(
        new JoinTable.Keys(index, filters, indexBytes), ids, takeBatches(), layout);
  }

  private List<Batch> keys() {
    return matchable.stream().map(batch -> batch.project(layout.buildKeys())).toList();
  }

  private List<Batch> takeBatches() {
    List<Batch> batches = matchable;
    batches.addAll(unmatchable);
    matchable = new ArrayList<>();
    unmatchable = new ArrayList<>();
    return batches;
  }

  private boolean fits(MemoryBudget.Reservation memory) {
    long indexBytes =
        ranges.bitmapBytes(rowCount)
            + (ranges.isDense(rowCount) ? 0 : HASHING_BYTES_PER_ROW * rowCount + 2 * keyBytes);
    // Columns are copied into the table one at a time.
    long copyBytes =
        layout.keysSuffice() ? 0 : rowBytes / 2 + textBytes + ORDERING_BYTES_PER_ROW * rowCount;
    return textBytes < MAX_TEXT_BYTES
        && rowCount < KeyTable.MAX_SIZE
        && memory.tryResize(rowBytes + copyBytes + indexBytes);
  }

  private void add(Batch batch) {
    boolean[] nulls = null;
    for (int key = 0; key < layout.buildKeys().size(); key++) {
      if (!layout.isNullSafe(key)) {
        nulls = Rows.either(nulls, batch.column(layout.buildKeys().get(key)).nulls(), batch.size());
      }
    }
    Batch kept = nulls == null ? batch : Rows.where(nulls, false, batch);
    if (kept.size() > 0) {
      kept = retain(kept);
      matchable.add(kept);
      Batch keys = kept.project(layout.buildKeys());
      keyBytes += keys.sizeInBytes();
      ranges.add(keys);
    }
    if (kept.size() < batch.size() && nulls != null && layout.givesLoneBuildRows(false)) {
      unmatchable.add(retain(Rows.where(nulls, true, batch)));
    }
  }

  /** The batch in a form that holds on to no more memory than is counted for it. */
  @SuppressWarnings("ReferenceEquality")
  private Batch retain(Batch batch) {
    Vector[] columns = new Vector[batch.width()];
    for (int index = 0; index < columns.length; index++) {
      Vector column = batch.column(index);
      DataType type = layout.buildTypes().get(index);
      long bytes;
      if (column instanceof BytesVector strings && strings.coding() != null) {
        BytesVector dictionary = strings.coding().dictionary();
        long dictionaryBytes =
            dictionary == lastDictionaries[index]
                ? 0
                : dictionary.data().length + (long) Long.BYTES * dictionary.size();
        lastDictionaries[index] = dictionary;
        bytes = 3L * Integer.BYTES * batch.size() + dictionaryBytes;
        textBytes += column.sizeInBytes();
      } else if (column instanceof LongVector longs) {
        bytes = (long) Long.BYTES * longs.values().length;
      } else {
        VectorBuilder copy = VectorBuilder.create(type, batch.size());
        copy.appendRange(column, 0, batch.size());
        column = copy.build();
        bytes = copy.sizeInBytes();
        textBytes += type.isNested() || column instanceof BytesVector ? bytes : 0;
      }
      columns[index] = column;
      rowBytes += bytes + VECTOR_OVERHEAD_BYTES;
    }
    batchCount++;
    rowCount += batch.size();
    return Batch.of(batch.size(), columns);
  }

  /** Keeps one row for each key, and says whether that has at least halved them. */
  private boolean dropDuplicates() {
    long rowsBefore = rowCount;
    KeyTable distinct = new KeyTable(layout.buildTypes());
    List<Batch> batches = takeBatches();
    for (int at = 0; at < batches.size(); at++) {
      Batch batch = batches.get(at);
      // A table of mostly distinct keys would take more memory than there is.
      if (distinct.size() > rowsBefore / 4) {
        matchable = batches;
        return false;
      }
      distinct.add(batch, new int[batch.size()]);
    }
    rowCount = rowBytes = keyBytes = textBytes = 0;
    for (int from = 0; from < distinct.size(); from += Batch.TARGET_ROWS) {
      int count = Math.min(Batch.TARGET_ROWS, distinct.size() - from);
      add(distinct.keys(Rows.range(from, count), count));
    }
    return rowCount <= rowsBefore / 2;
  }

  /** Indexes the keys, and gives each row's id unless the array is empty. */
  private KeyIndex index(List<Batch> keys, int[] idsOut) {
    if (keys.isEmpty() || layout.buildKeys().isEmpty()) {
      return new ConstantIndex(Math.min(1, keys.size()));
    }
    int largest = keys.stream().mapToInt(Batch::size).max().orElseThrow();
    int[] ids = new int[largest];
    int at = 0;
    if (ranges.isDense(rowCount)) {
      BitmapIndex bitmap = ranges.bitmap(0, keys);
      int[] rows = new int[largest];
      for (int i = 0; at < idsOut.length; i++) {
        int count = bitmap.find(keys.get(i), new long[0], rows, ids);
        System.arraycopy(ids, 0, idsOut, at, count);
        at += count;
      }
      return bitmap;
    }
    KeyTable table = new KeyTable(layout.keyTypes());
    for (Batch batch : keys) {
      table.add(batch, ids);
      if (idsOut.length > 0) {
        System.arraycopy(ids, 0, idsOut, at, batch.size());
        at += batch.size();
      }
    }
    table.seal();
    return table;
  }
}

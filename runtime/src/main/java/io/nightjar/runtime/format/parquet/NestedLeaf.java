package io.nightjar.runtime.format.parquet;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads whole rows of a leaf inside a nested column. A row may go on in the next page. */
final class NestedLeaf {
  private final FileColumn leaf;
  private final DataType type;
  private final LeafPages pages;

  // The levels of the open page.
  private @Nullable ValueDecoder values;
  private int[] pageRepetitions = {};
  private int[] pageDefinitions = {};
  private int position;

  // The levels of the rows that were read last.
  int[] repetitions = {};
  int[] definitions = {};
  int entries;

  NestedLeaf(ParquetInput input, String path, FileColumn leaf, DataType type) {
    this.leaf = leaf;
    this.type = type;
    this.pages = new LeafPages(input, path, leaf, type);
  }

  void start(RowGroup group) {
    pages.start(group);
    position = pageRepetitions.length;
  }

  /** The values of the next rows, without NULLs. */
  Vector read(int rows) throws IOException {
    List<Vector> parts = new ArrayList<>();
    entries = 0;
    int started = 0;
    do {
      if (position == pageRepetitions.length) {
        openPage();
      }
      int from = position;
      int present = 0;
      for (; position < pageRepetitions.length; position++) {
        if (pageRepetitions[position] == 0 && started++ == rows) {
          break;
        }
        present += pageDefinitions[position] == leaf.definition() ? 1 : 0;
      }
      keepLevels(from, position - from);
      parts.add(requireNonNull(values).read(present));
    } while (started <= rows && pages.hasNext());
    if (started < rows) {
      throw new IllegalStateException("a column has fewer rows than its row group");
    }
    if (parts.size() == 1) {
      return parts.get(0);
    }
    VectorBuilder joined = VectorBuilder.create(type, entries);
    parts.forEach(part -> joined.appendRange(part, 0, part.size()));
    return joined.build();
  }

  private void openPage() throws IOException {
    int count = pages.next();
    LeafPages.Page page = pages.open();
    pageRepetitions = readAll(page.repetitions(), count);
    pageDefinitions = readAll(page.definitions(), count);
    values = page.values();
    position = 0;
  }

  private static int[] readAll(@Nullable HybridDecoder decoder, int count) {
    int[] levels = new int[count];
    if (decoder != null) {
      decoder.read(levels, 0, count);
    }
    return levels;
  }

  private void keepLevels(int from, int count) {
    if (repetitions.length < entries + count) {
      repetitions = Arrays.copyOf(repetitions, 2 * (entries + count));
      definitions = Arrays.copyOf(definitions, repetitions.length);
    }
    System.arraycopy(pageRepetitions, from, repetitions, entries, count);
    System.arraycopy(pageDefinitions, from, definitions, entries, count);
    entries += count;
  }
}

package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.List;

/** Takes columns apart into the levels and values of their leaves. */
final class Shredder {
  /** In the place of a row: an ancestor is NULL or empty, and the entry's levels are final. */
  private static final int ENDED = -1;

  private Shredder() {}

  static void write(FileColumn column, Vector vector, List<ChunkWriter> chunks) throws IOException {
    int size = vector.size();
    if (column.isLeaf() && vector.nulls() == null) {
      ChunkWriter chunk = chunks.get(column.chunk());
      chunk.definitions().addRepeated(column.definition(), size);
      chunk.write(vector);
      return;
    }
    Entries entries = new Entries(size);
    for (int row = 0; row < size; row++) {
      entries.add(row, 0, 0);
    }
    descend(column, vector, entries, chunks);
  }

  private static void descend(
      FileColumn column, Vector vector, Entries parents, List<ChunkWriter> chunks)
      throws IOException {
    Entries entries = define(column, vector, parents);
    if (vector instanceof StructVector struct) {
      for (int field = 0; field < struct.fields().size(); field++) {
        descend(column.children().get(field), struct.fields().get(field), entries, chunks);
      }
    } else if (vector instanceof ArrayVector array) {
      descend(column.children().get(0), array.elements(), expand(column, array, entries), chunks);
    } else {
      writeLeaf(column, vector, entries, chunks.get(column.chunk()));
    }
  }

  private static Entries define(FileColumn column, Vector vector, Entries parents) {
    Entries entries = new Entries(parents.size);
    for (int i = 0; i < parents.size; i++) {
      int row = parents.rows[i];
      if (row != ENDED && !vector.isNull(row)) {
        entries.add(row, parents.repetitions[i], column.definition());
      } else if (row != ENDED && parents.definitions[i] == column.definition()) {
        throw new UserException("a map with a NULL key cannot be written to Parquet");
      } else {
        entries.add(ENDED, parents.repetitions[i], parents.definitions[i]);
      }
    }
    return entries;
  }

  private static Entries expand(FileColumn column, ArrayVector array, Entries lists) {
    int size = 0;
    for (int i = 0; i < lists.size; i++) {
      size =
          Math.addExact(
              size, lists.rows[i] == ENDED ? 1 : Math.max(1, array.lengths()[lists.rows[i]]));
    }
    Entries items = new Entries(size);
    for (int i = 0; i < lists.size; i++) {
      int row = lists.rows[i];
      int length = row == ENDED ? 0 : array.lengths()[row];
      if (length == 0) {
        items.add(ENDED, lists.repetitions[i], lists.definitions[i]);
      }
      for (int item = 0; item < length; item++) {
        items.add(
            array.starts()[row] + item,
            item == 0 ? lists.repetitions[i] : column.repetition() + 1,
            column.definition() + 1);
      }
    }
    return items;
  }

  private static void writeLeaf(FileColumn leaf, Vector vector, Entries entries, ChunkWriter chunk)
      throws IOException {
    if (leaf.repetition() > 0) {
      chunk.repetitions().add(entries.repetitions, entries.size);
    }
    chunk.definitions().add(entries.definitions, entries.size);
    int[] rows = entries.rows;
    int present = 0;
    for (int i = 0; i < entries.size; i++) {
      int row = rows[i];
      rows[present] = row;
      present += row == ENDED ? 0 : 1;
    }
    chunk.write(vector.withNulls(null).take(rows, present));
  }

  /**
   * The levels so far of each future entry of a leaf, and the row of the current vector that it is
   * at.
   */
  private static final class Entries {
    final int[] rows;
    final int[] repetitions;
    final int[] definitions;
    int size;

    Entries(int capacity) {
      rows = new int[capacity];
      repetitions = new int[capacity];
      definitions = new int[capacity];
    }

    void add(int row, int repetition, int definition) {
      rows[size] = row;
      repetitions[size] = repetition;
      definitions[size++] = definition;
    }
  }
}

package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.operator.hash.KeyTable;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays a build side's rows out by key, so that a probe finds a key's rows side by side. */
final class JoinTables {
  private JoinTables() {}

  /**
   * Makes a table of batches, which it empties as it goes.
   *
   * @param ids the key of each row; rows past the last id cannot match
   */
  static JoinTable assemble(
      JoinTable.Keys keys, int[] ids, List<Batch> batches, JoinLayout layout) {
    if (layout.keysSuffice()) {
      return new JoinTable(keys, null, Batch.of(keys.index().size()), keys.sizeInBytes());
    }
    int rowCount = batches.stream().mapToInt(Batch::size).sum();
    int[] starts = keys.index().size() == ids.length ? null : starts(ids, keys.index().size());
    int[] order =
        layout.payloadWidth() == 0 || isAscending(ids) ? null : order(ids, starts, rowCount);
    List<List<Vector>> parts = new ArrayList<>();
    for (int column = 0; column < layout.payloadWidth(); column++) {
      parts.add(new ArrayList<>());
      for (Batch batch : batches) {
        parts.get(column).add(batch.column(column));
      }
    }
    int[] sizes = batches.stream().mapToInt(Batch::size).toArray();
    batches.clear();
    Vector[] payload = new Vector[layout.payloadWidth()];
    long bytes = keys.sizeInBytes() + (starts == null ? 0 : (long) Integer.BYTES * starts.length);
    for (int column = 0; column < payload.length; column++) {
      Vector whole =
          concatenate(
              parts.set(column, List.of()), sizes, layout.buildTypes().get(column), rowCount);
      payload[column] = order == null ? whole : whole.take(order, rowCount);
      bytes += whole.sizeInBytes();
    }
    return new JoinTable(keys, starts, Batch.of(rowCount, payload), bytes);
  }

  private static int[] starts(int[] ids, int idCount) {
    int[] starts = new int[idCount + 1];
    for (int id : ids) {
      starts[id + 1]++;
    }
    for (int id = 0; id < idCount; id++) {
      starts[id + 1] += starts[id];
    }
    return starts;
  }

  private static boolean isAscending(int[] ids) {
    for (int row = 1; row < ids.length; row++) {
      if (ids[row] < ids[row - 1]) {
        return false;
      }
    }
    return true;
  }

  /** The row that belongs in each place. Rows of one key keep their order. */
  private static int[] order(int[] ids, int @Nullable [] starts, int rowCount) {
    int[] order = Rows.range(0, rowCount);
    int[] places = starts == null ? null : starts.clone();
    for (int row = 0; row < ids.length; row++) {
      order[places == null ? ids[row] : places[ids[row]]++] = row;
    }
    return order;
  }

  private static Vector concatenate(List<Vector> parts, int[] sizes, DataType type, int rowCount) {
    if (type.storage() == Storage.BYTES
        && rowCount > 0
        && (rowCount <= Batch.TARGET_ROWS
            || parts.stream().allMatch(part -> ((BytesVector) part).coding() != null))) {
      return encode(parts, sizes, type, rowCount);
    }
    VectorBuilder whole = VectorBuilder.create(type, rowCount);
    for (int part = 0; part < sizes.length; part++) {
      whole.appendRange(parts.get(part), 0, sizes[part]);
    }
    return whole.build();
  }

  /** Strings of few values under one dictionary, which speeds up whatever reads the join's rows. */
  private static Vector encode(List<Vector> parts, int[] sizes, DataType type, int rowCount) {
    KeyTable distinct = new KeyTable(List.of(type));
    int[] codes = new int[rowCount];
    boolean[] nulls = null;
    for (int part = 0, at = 0; part < sizes.length; at += sizes[part++]) {
      int[] ids = new int[sizes[part]];
      distinct.add(Batch.of(ids.length, parts.get(part)), ids);
      System.arraycopy(ids, 0, codes, at, ids.length);
      boolean[] partNulls = parts.get(part).nulls();
      if (partNulls != null) {
        nulls = nulls == null ? new boolean[rowCount] : nulls;
        System.arraycopy(partNulls, 0, nulls, at, ids.length);
      }
    }
    Vector dictionary = distinct.keys(Rows.range(0, distinct.size()), distinct.size()).column(0);
    return BytesVector.coded(rowCount, nulls, (BytesVector) dictionary.withNulls(null), codes);
  }
}

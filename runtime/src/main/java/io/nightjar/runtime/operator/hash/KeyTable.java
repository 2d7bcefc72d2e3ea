package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Rows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The distinct keys of some rows, numbered from 0. NULL is a value like any other.
 *
 * <p>Keys are looked up by their {@link KeyCodes code}. Only rows whose code is a hash are compared
 * with the stored key; should the two differ, the row tries again with another code.
 */
public final class KeyTable implements KeyIndex {
  /** The most keys that a table can take, whatever memory there is. */
  public static final int MAX_SIZE = 1 << 28;

  private static final int SAMPLE_ROWS = 64;

  private final List<DataType> types;
  private final KeyCodes encoder;
  private final CodeTable table = new CodeTable();
  private final DictionaryCache cache;
  private final BatchBuilder stored;
  private final boolean hasFloatingKeys;
  private @Nullable BloomFilter filter;
  private long[] codes = {};
  private int[] rows = {};
  private long runCount;

  public KeyTable(List<DataType> types) {
    this.types = types;
    encoder = new KeyCodes(types);
    cache = new DictionaryCache(types.size());
    stored = new BatchBuilder(types, 0);
    hasFloatingKeys = types.stream().anyMatch(KeyTable::holdsFloating);
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public long sizeInBytes() {
    long keyBytes = stored.sizeInBytes();
    return table.sizeInBytes()
        + cache.sizeInBytes()
        + keyBytes
        + keyBytes / 2
        + (filter == null ? 0 : filter.sizeInBytes());
  }

  /**
   * How many of the rows added so far had the keys of an earlier row, but not of the one before.
   */
  public long distantRepeats() {
    return runCount - size();
  }

  /** The keys with the given ids. The caller must not change the array afterwards. */
  public Batch keys(int[] ids, int count) {
    Batch keys = stored.build().take(ids, count);
    if (!hasFloatingKeys) {
      return keys;
    }
    BatchBuilder compact = new BatchBuilder(types, count);
    compact.append(keys);
    return Batch.of(
        count, compact.build().columns().stream().map(KeyEquality::normalized).toList());
  }

  /** Gives each row the id of its keys, adding those that are new. */
  public void add(Batch keys, int[] idsOut) {
    if (!cache.accepts(keys)) {
      addByCode(keys, idsOut);
      return;
    }
    int[] missed = cache.lookUp(keys, idsOut);
    runCount += keys.size() - missed.length;
    if (missed.length > 0) {
      int[] ids = new int[missed.length];
      addByCode(keys.take(missed, missed.length), ids);
      cache.remember(missed, ids, idsOut);
    }
  }

  private void addByCode(Batch keys, int[] idsOut) {
    int size = keys.size();
    if (codes.length < size) {
      codes = new long[size];
      rows = new int[size + 1];
    }
    boolean exact = encoder.encode(keys, codes);
    int known = table.size();
    addByRuns(size, idsOut);
    if (table.size() > known) {
      storeNew(keys, idsOut, known);
    }
    if (exact) {
      return;
    }
    int count = 0;
    for (int row = 0; row < size; row++) {
      // The row that brought a key equals it.
      boolean isFirst = idsOut[row] == known;
      known += isFirst ? 1 : 0;
      rows[count] = row;
      count += !isFirst && codes[row] < 0 ? 1 : 0;
    }
    count = KeyEquality.keepUnequal(keys, rows, count, stored.build(), idsOut);
    for (int i = 0; i < count; i++) {
      idsOut[rows[i]] = followCollisions(keys, rows[i], codes[rows[i]], true);
    }
  }

  /** Ends adding, and prepares for {@link #find}. */
  public void seal() {
    filter = table.isDirect() ? null : new BloomFilter(table.codes());
    codes = new long[0];
    rows = new int[0];
  }

  @Override
  public int find(Batch keys, long[] scratch, int[] rowsOut, int[] idsOut) {
    boolean exact = encoder.encode(keys, scratch);
    int count = candidates(scratch, keys.size(), rowsOut);
    table.find(scratch, count, idsOut);
    if (!exact) {
      verify(keys, scratch, rowsOut, idsOut, count);
    }
    int found = 0;
    for (int i = 0; i < count; i++) {
      int id = idsOut[i];
      rowsOut[found] = rowsOut[i];
      idsOut[found] = id;
      found += ~id >>> 31;
    }
    return found;
  }

  @Override
  public int select(Batch keys, long[] scratch, int[] rowsOut) {
    encoder.encode(keys, scratch);
    if (filter != null) {
      return filter.select(scratch, keys.size(), rowsOut);
    }
    table.find(scratch, keys.size(), rowsOut);
    for (int row = 0; row < keys.size(); row++) {
      rowsOut[row] = ~rowsOut[row] >>> 31;
    }
    return Rows.listOnes(rowsOut, keys.size());
  }

  /** Lists the rows worth looking up, and moves their codes to the front. */
  private int candidates(long[] rowCodes, int size, int[] rowsOut) {
    int sample = Math.min(size, SAMPLE_ROWS);
    if (filter == null || filter.select(rowCodes, sample, rowsOut) > sample * 3 / 4) {
      for (int row = 0; row < size; row++) {
        rowsOut[row] = row;
      }
      return size;
    }
    int count = filter.select(rowCodes, size, rowsOut);
    for (int i = 0; i < count; i++) {
      rowCodes[i] = rowCodes[rowsOut[i]];
    }
    return count;
  }

  private void verify(Batch keys, long[] foundCodes, int[] foundRows, int[] ids, int count) {
    Batch candidates =
        count == keys.size() ? keys : keys.take(Arrays.copyOf(foundRows, count), count);
    int[] unsure = new int[count];
    int unsureCount = 0;
    for (int i = 0; i < count; i++) {
      unsure[unsureCount] = i;
      unsureCount += ids[i] >= 0 && foundCodes[i] < 0 ? 1 : 0;
    }
    unsureCount = KeyEquality.keepUnequal(candidates, unsure, unsureCount, stored.build(), ids);
    for (int i = 0; i < unsureCount; i++) {
      ids[unsure[i]] = followCollisions(candidates, unsure[i], foundCodes[unsure[i]], false);
    }
  }

  /** The id of a row whose code another key holds. */
  private int followCollisions(Batch keys, int row, long takenCode, boolean adding) {
    Batch key = keys.slice(row, 1);
    long[] code = {takenCode};
    int[] id = new int[1];
    do {
      code[0] = KeyCodes.alternative(code[0]);
      table.find(code, 1, id);
    } while (id[0] != CodeTable.ABSENT
        && KeyEquality.keepUnequal(key, new int[1], 1, stored.build(), id) > 0);
    if (id[0] == CodeTable.ABSENT && adding) {
      table.add(code, 1, id);
      stored.append(key);
    }
    return id[0];
  }

  /** Looks up only the first row of each run of equal codes, if runs are common. */
  private void addByRuns(int size, int[] idsOut) {
    int runs = Math.min(size, 1);
    for (int row = 1; row < size; row++) {
      long difference = codes[row] ^ codes[row - 1];
      runs += (int) ((difference | -difference) >>> 63);
    }
    runCount += runs;
    if (runs > size / 2) {
      table.add(codes, size, idsOut);
      return;
    }
    long[] runCodes = new long[runs];
    int run = 0;
    for (int row = 0; row < size; row++) {
      long difference = codes[row] ^ codes[Math.max(0, row - 1)];
      run += (int) ((difference | -difference) >>> 63);
      runCodes[run] = codes[row];
      idsOut[row] = run;
    }
    table.add(runCodes, runs, rows);
    for (int row = 0; row < size; row++) {
      idsOut[row] = rows[idsOut[row]];
    }
  }

  private void storeNew(Batch keys, int[] ids, int firstNewId) {
    // Going backwards leaves each new id its first row. Known ids all write to the place before.
    for (int row = keys.size() - 1; row >= 0; row--) {
      int place = ids[row] - firstNewId + 1;
      rows[place & ~(place >> 31)] = row;
    }
    stored.appendRows(keys, rows, 1, table.size() - firstNewId);
  }

  private static boolean holdsFloating(DataType type) {
    return type.isFloating()
        || type.fields().stream().anyMatch(field -> holdsFloating(field.type()));
  }
}

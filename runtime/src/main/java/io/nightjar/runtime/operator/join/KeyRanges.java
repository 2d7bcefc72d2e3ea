package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.operator.hash.KeyIndex;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of each key that is stored as a long and matches no NULL. */
final class KeyRanges {
  /** A bitmap of one of several keys only filters, so it is allowed this much less memory. */
  private static final int FILTER_THRIFT = 8;

  private final boolean[] tracked;
  private final long[] mins;
  private final long[] maxes;

  KeyRanges(JoinLayout layout) {
    List<DataType> types = layout.keyTypes();
    tracked = new boolean[types.size()];
    for (int key = 0; key < tracked.length; key++) {
      tracked[key] = types.get(key).storage() == Storage.LONG && !layout.isNullSafe(key);
    }
    mins = new long[tracked.length];
    maxes = new long[tracked.length];
    Arrays.fill(mins, Long.MAX_VALUE);
    Arrays.fill(maxes, Long.MIN_VALUE);
  }

  void add(Batch keys) {
    for (int key = 0; key < tracked.length; key++) {
      if (tracked[key]) {
        widen(key, ((LongVector) keys.column(key)).values(), keys.size());
      }
    }
  }

  /** Whether there is one key, and a bitmap suits it as the index. */
  boolean isDense(long rowCount) {
    return tracked.length == 1 && hasBitmap(0, rowCount);
  }

  /** The memory of all the bitmaps that would be made. */
  long bitmapBytes(long rowCount) {
    long bytes = 0;
    for (int key = 0; key < tracked.length; key++) {
      bytes += hasBitmap(key, rowCount) ? BitmapIndex.bytesFor(mins[key], maxes[key]) : 0;
    }
    return bytes;
  }

  BitmapIndex bitmap(int key, List<Batch> keys) {
    return new BitmapIndex(keys, key, mins[key], maxes[key]);
  }

  /**
   * Filters over the keys' positions. Of several keys, each dense one gets a filter of its own:
   * that is quicker than the whole key's, and can reach a scan that has only this column.
   */
  List<KeyFilter> filters(KeyIndex index, List<Batch> keys, long rowCount) {
    if (tracked.length <= 1) {
      return tracked.length == 0 ? List.of() : List.of(new KeyFilter(List.of(0), index, range(0)));
    }
    List<KeyFilter> filters = new ArrayList<>();
    for (int key = 0; key < tracked.length; key++) {
      if (hasBitmap(key, rowCount)) {
        filters.add(new KeyFilter(List.of(key), bitmap(key, keys), range(key)));
      }
    }
    filters.add(new KeyFilter(IntStream.range(0, tracked.length).boxed().toList(), index, null));
    return filters;
  }

  private boolean hasBitmap(int key, long rowCount) {
    return BitmapIndex.suits(
        mins[key], maxes[key], tracked.length == 1 ? rowCount : rowCount / FILTER_THRIFT);
  }

  private KeyFilter.@Nullable Range range(int key) {
    return mins[key] <= maxes[key] ? new KeyFilter.Range(mins[key], maxes[key]) : null;
  }

  private void widen(int key, long[] values, int size) {
    long low = mins[key];
    long high = maxes[key];
    for (int row = 0; row < size; row++) {
      low = Math.min(low, values[row]);
      high = Math.max(high, values[row]);
    }
    mins[key] = low;
    maxes[key] = high;
  }
}

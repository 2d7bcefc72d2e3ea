package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;

/** Which of some entries, numbered from 0 as they come, belong to each group. */
final class GroupLists {
  // An entry plus one, so that zero ends a list. Lists are linked from their last entry.
  private int[] lastEntries = {};
  private int[] previousEntries = {};
  private int[] lengths = {};
  private int entryCount;

  /** The entries of consecutive groups, one group after the other. */
  @SuppressWarnings("ArrayRecordComponent")
  record Listing(int[] entries, int[] starts, int[] lengths) {
    /** One array for each group, given one value for each listed entry. */
    ArrayVector arrays(Vector values) {
      return new ArrayVector(starts.length, null, values, starts, lengths);
    }
  }

  void ensureGroups(int groupCount) {
    lastEntries = GroupArrays.grow(lastEntries, groupCount);
    lengths = GroupArrays.grow(lengths, groupCount);
  }

  int entryCount() {
    return entryCount;
  }

  /** Gives the next entry to a group. */
  void add(int group) {
    previousEntries = GroupArrays.grow(previousEntries, entryCount + 1);
    previousEntries[entryCount] = lastEntries[group];
    lastEntries[group] = ++entryCount;
    lengths[group]++;
  }

  Listing list(int from, int count) {
    int[] starts = new int[count];
    int total = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = total;
      total += lengths[from + i];
    }
    int[] entries = new int[total];
    for (int i = 0; i < count; i++) {
      int at = starts[i] + lengths[from + i];
      for (int link = lastEntries[from + i]; link != 0; link = previousEntries[link - 1]) {
        entries[--at] = link - 1;
      }
    }
    return new Listing(entries, starts, Arrays.copyOfRange(lengths, from, from + count));
  }

  long sizeInBytes() {
    return Integer.BYTES * (2L * lengths.length + previousEntries.length);
  }
}

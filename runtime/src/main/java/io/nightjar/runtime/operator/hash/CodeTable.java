package io.nightjar.runtime.operator.hash;

/**
 * Numbers distinct longs from 0 in the order they first come.
 *
 * <p>While the codes lie close together it is an array indexed by code. Otherwise it is an
 * open-addressing table whose slots are fetched for many codes before any is examined, so that the
 * cache misses overlap.
 */
final class CodeTable {
  /** What {@link #find} gives for a code that is not there. */
  static final int ABSENT = -1;

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final int MIN_SLOTS = 16;
  private static final int MAX_SLOTS = 1 << 29;
  private static final int FETCHED_SLOTS = 256;
  private static final int CACHED_SLOTS = 1 << 14;
  private static final int MAX_DIRECT_LENGTH = 1 << 29;

  /** An array this sparse takes about the memory of a table, and is much faster. */
  private static final int DIRECT_SLOTS_PER_CODE = 12;

  private int size;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  // Both forms store an id plus one, so that zero is free.
  private boolean isDirect = true;
  private int[] direct = {};
  private long base;
  private long[] codesAndIds = {};
  private int shift;

  int size() {
    return size;
  }

  boolean isDirect() {
    return isDirect;
  }

  long sizeInBytes() {
    return (long) Integer.BYTES * direct.length + (long) Long.BYTES * codesAndIds.length;
  }

  /** Gives each code its id, which is the next free one if the code is new. */
  void add(long[] codes, int count, int[] idsOut) {
    if (count == 0) {
      return;
    }
    makeRoom(codes, count);
    if (isDirect) {
      addDirect(codes, count, idsOut);
    } else {
      addHashed(codes, count, idsOut);
    }
  }

  /** Gives each code its id or {@link #ABSENT}. Any number of threads may call this together. */
  void find(long[] codes, int count, int[] idsOut) {
    if (isDirect) {
      for (int i = 0; i < count; i++) {
        long offset = codes[i] - base;
        idsOut[i] = offset >= 0 && offset < direct.length ? direct[(int) offset] - 1 : ABSENT;
      }
      return;
    }
    long[] table = codesAndIds;
    for (int from = 0; from < count; from += FETCHED_SLOTS) {
      int to = fetch(codes, from, count, idsOut);
      for (int i = from; i < to; i++) {
        idsOut[i] = (int) table[locate(table, idsOut[i], codes[i]) + 1] - 1;
      }
    }
  }

  /** All codes, by id. */
  long[] codes() {
    long[] codes = new long[size];
    for (int offset = 0; offset < direct.length; offset++) {
      if (direct[offset] != 0) {
        codes[direct[offset] - 1] = base + offset;
      }
    }
    for (int at = 0; at < codesAndIds.length; at += 2) {
      if (codesAndIds[at + 1] != 0) {
        codes[(int) codesAndIds[at + 1] - 1] = codesAndIds[at];
      }
    }
    return codes;
  }

  private void addDirect(long[] codes, int count, int[] idsOut) {
    int[] table = direct;
    long first = base;
    int known = size;
    for (int i = 0; i < count; i++) {
      idsOut[i] = table[(int) (codes[i] - first)] - 1;
    }
    for (int i = 0; i < count; i++) {
      if (idsOut[i] < 0) {
        int offset = (int) (codes[i] - first);
        if (table[offset] == 0) {
          table[offset] = ++known;
        }
        idsOut[i] = table[offset] - 1;
      }
    }
    size = known;
  }

  private void addHashed(long[] codes, int count, int[] idsOut) {
    long[] table = codesAndIds;
    int known = size;
    for (int from = 0; from < count; from += FETCHED_SLOTS) {
      int to = fetch(codes, from, count, idsOut);
      for (int i = from; i < to; i++) {
        int at = locate(table, idsOut[i], codes[i]);
        if (table[at + 1] == 0) {
          table[at] = codes[i];
          table[at + 1] = ++known;
        }
        idsOut[i] = (int) table[at + 1] - 1;
      }
    }
    size = known;
  }

  /**
   * Notes where the search for each of the next codes starts, and returns the end of those codes.
   * Their slots are brought into the cache by loads that do not wait for each other.
   */
  private int fetch(long[] codes, int from, int count, int[] homesOut) {
    int to = Math.min(count, from + FETCHED_SLOTS);
    for (int i = from; i < to; i++) {
      homesOut[i] = home(codes[i]);
    }
    long[] table = codesAndIds;
    if (table.length > 2 * CACHED_SLOTS) {
      // No id is negative, so this changes nothing; but the compiler cannot leave the loads out.
      long signs = 0;
      for (int i = from; i < to; i++) {
        signs |= table[homesOut[i] + 1];
      }
      to += (int) (signs >>> 63);
    }
    return to;
  }

  /** Where the code is, or the free slot where it belongs. */
  private static int locate(long[] table, int home, long code) {
    int at = home;
    while (table[at] != code && table[at + 1] != 0) {
      at = (at + 2) & (table.length - 1);
    }
    return at;
  }

  private int home(long code) {
    long mixed = code * MULTIPLIER;
    return (int) (((mixed ^ (mixed >>> 32)) * MULTIPLIER) >>> shift) << 1;
  }

  private void makeRoom(long[] codes, int count) {
    long low = min;
    long high = max;
    for (int i = 0; i < count; i++) {
      if (codes[i] < low) {
        low = codes[i];
      }
      if (codes[i] > high) {
        high = codes[i];
      }
    }
    boolean grewDown = low < min;
    min = low;
    max = high;
    long needed = (long) size + count;
    if (isDirect
        ? low >= base && high < base + direct.length
        : needed <= maxLoad(codesAndIds.length / 2)) {
      return;
    }
    // Hashed codes are negative; leaving them out also keeps the subtraction from overflowing.
    long range = high - low + 1;
    boolean near = low >= 0 && range > 0 && high < Long.MAX_VALUE - MAX_DIRECT_LENGTH;
    if (near && range <= Math.min(MAX_DIRECT_LENGTH / 2, DIRECT_SLOTS_PER_CODE * needed)) {
      long slack = range / 2;
      becomeDirect(grewDown ? Math.max(0, low - slack / 2) : low, (int) (range + slack));
    } else {
      becomeHashed(needed);
    }
  }

  private static int maxLoad(int slots) {
    return slots / 2;
  }

  private void becomeDirect(long newBase, int length) {
    int[] table = new int[length];
    long from = Math.max(base, newBase);
    long to = Math.min(base + direct.length, newBase + length);
    if (from < to) {
      System.arraycopy(
          direct, (int) (from - base), table, (int) (from - newBase), (int) (to - from));
    }
    for (int at = 0; at < codesAndIds.length; at += 2) {
      if (codesAndIds[at + 1] != 0) {
        table[(int) (codesAndIds[at] - newBase)] = (int) codesAndIds[at + 1];
      }
    }
    isDirect = true;
    direct = table;
    base = newBase;
    codesAndIds = new long[0];
  }

  private void becomeHashed(long needed) {
    int slots = MIN_SLOTS;
    while (maxLoad(slots) < needed && slots < MAX_SLOTS) {
      slots *= 2;
    }
    long[] table = new long[2 * slots];
    shift = Long.SIZE - Integer.numberOfTrailingZeros(slots);
    for (int offset = 0; offset < direct.length; offset++) {
      if (direct[offset] != 0) {
        put(table, base + offset, direct[offset]);
      }
    }
    // Slots are in the order of their hashes' high bits, so this writes the new table in order.
    for (int at = 0; at < codesAndIds.length; at += 2) {
      if (codesAndIds[at + 1] != 0) {
        put(table, codesAndIds[at], codesAndIds[at + 1]);
      }
    }
    isDirect = false;
    codesAndIds = table;
    direct = new int[0];
  }

  private void put(long[] table, long code, long idPlusOne) {
    int at = locate(table, home(code), code);
    table[at] = code;
    table[at + 1] = idPlusOne;
  }
}

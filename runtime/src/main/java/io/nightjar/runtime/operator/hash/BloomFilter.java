package io.nightjar.runtime.operator.hash;

import io.nightjar.runtime.vector.Rows;

/** Rules out most codes that a table lacks, by one word for each that is likely to be cached. */
final class BloomFilter {
  private static final long MULTIPLIER = 0xD6E8FEB86659FD93L;
  private static final int CODES_PER_WORD = 4;
  private static final int MIN_WORDS = 64;

  private final long[] words;
  private final int shift;

  BloomFilter(long[] codes) {
    words = new long[Integer.highestOneBit(Math.max(MIN_WORDS, codes.length / CODES_PER_WORD * 2))];
    shift = Long.SIZE - Integer.numberOfTrailingZeros(words.length);
    for (long code : codes) {
      long hash = hash(code);
      words[(int) (hash >>> shift)] |= bits(hash);
    }
  }

  long sizeInBytes() {
    return (long) Long.BYTES * words.length;
  }

  /** Lists the positions of the codes that may be present, and returns how many there are. */
  int select(long[] codes, int count, int[] positionsOut) {
    for (int i = 0; i < count; i++) {
      long hash = hash(codes[i]);
      long missing = bits(hash) & ~words[(int) (hash >>> shift)];
      positionsOut[i] = (int) (~(missing | -missing) >>> 63);
    }
    return Rows.listOnes(positionsOut, count);
  }

  private static long hash(long code) {
    return (code ^ (code >>> 29)) * MULTIPLIER;
  }

  private static long bits(long hash) {
    return 1L << (int) (hash >>> 20) | 1L << (int) (hash >>> 26) | 1L << (int) (hash >>> 32);
  }
}

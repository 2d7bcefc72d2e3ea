package io.nightjar.compiler.joinorder;

import java.util.Arrays;
import java.util.BitSet;

/** Sets of a join graph's nodes, as bit masks of one length. */
final class NodeSets {
  private NodeSets() {}

  static long[] of(BitSet nodes, int words) {
    return Arrays.copyOf(nodes.toLongArray(), words);
  }

  static void add(long[] set, int node) {
    set[node >>> 6] |= 1L << node;
  }

  static void remove(long[] set, int node) {
    set[node >>> 6] &= ~(1L << node);
  }

  static boolean has(long[] set, int node) {
    return (set[node >>> 6] & 1L << node) != 0;
  }

  /** The lowest node from a given one on, or -1. */
  static int next(long[] set, int from) {
    long mask = -1L << from;
    for (int word = from >>> 6; word < set.length; word++) {
      long bits = set[word] & mask;
      if (bits != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
      mask = -1L;
    }
    return -1;
  }

  static int size(long[] set) {
    int size = 0;
    for (long bits : set) {
      size += Long.bitCount(bits);
    }
    return size;
  }

  static void union(long[] first, long[] second, long[] result) {
    for (int word = 0; word < result.length; word++) {
      result[word] = first[word] | second[word];
    }
  }

  /** Sets the result to the first without the second, and counts what is left. */
  static int difference(long[] first, long[] second, long[] result) {
    int count = 0;
    for (int word = 0; word < result.length; word++) {
      result[word] = first[word] & ~second[word];
      count += Long.bitCount(result[word]);
    }
    return count;
  }

  static boolean intersect(long[] first, long[] second) {
    for (int word = 0; word < first.length; word++) {
      if ((first[word] & second[word]) != 0) {
        return true;
      }
    }
    return false;
  }

  static boolean containsAll(long[] set, long[] subset) {
    for (int word = 0; word < set.length; word++) {
      if ((subset[word] & ~set[word]) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Steps to the next subset of a set in numeric order. After the last it is empty again. */
  static boolean nextSubset(long[] subset, long[] set) {
    for (int word = 0; word < set.length; word++) {
      subset[word] = (subset[word] - set[word]) & set[word];
      if (subset[word] != 0) {
        return true;
      }
    }
    return false;
  }
}

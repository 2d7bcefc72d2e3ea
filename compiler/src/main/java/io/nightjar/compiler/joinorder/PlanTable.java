package io.nightjar.compiler.joinorder;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The best plan found so far for each set of nodes, in flat arrays.
 *
 * <p>A set's key is the XOR of its nodes' keys, so a union costs one instruction however many nodes
 * there are. Up to 64 nodes that is the set's bit mask. Beyond, the nodes' keys are random, and two
 * sets share one about once in ten million of the largest searches, so the search checks its
 * result.
 */
final class PlanTable {
  private static final int COST = 0;
  private static final int ROWS = 1;
  private static final int WIDTH = 2;
  private static final int INPUTS = 3;
  private static final int FIELDS = 4;
  private static final int FIRST_CAPACITY = 256;

  private final long[] nodeKeys;
  private long[] keys = new long[FIRST_CAPACITY];
  // One plan's fields lie side by side, so that a lookup touches one cache line.
  private double[] plans = new double[FIRST_CAPACITY * FIELDS];
  private int[] slots;
  private boolean direct;
  private int size;

  PlanTable(int nodes) {
    nodeKeys =
        nodes <= Long.SIZE
            ? IntStream.range(0, nodes).mapToLong(node -> 1L << node).toArray()
            : new SplittableRandom(0).longs(nodes).toArray();
    slots = newSlots(FIRST_CAPACITY);
  }

  int size() {
    return size;
  }

  long key(int node) {
    return nodeKeys[node];
  }

  long key(long[] set) {
    if (set.length == 1) {
      return set[0];
    }
    long key = 0;
    for (int node = NodeSets.next(set, 0); node >= 0; node = NodeSets.next(set, node + 1)) {
      key ^= nodeKeys[node];
    }
    return key;
  }

  /** The number of a set's plan, or -1. */
  int find(long key) {
    return slots[slotOf(key)] - 1;
  }

  /** Adds a set, with an infinite cost. Plans are numbered in the order they are added. */
  int add(long key, double rows, double width) {
    if (size * FIELDS == plans.length) {
      grow();
    }
    slots[slotOf(key)] = size + 1;
    if (!direct) {
      keys[size] = key;
    }
    plans[size * FIELDS + COST] = Double.POSITIVE_INFINITY;
    plans[size * FIELDS + ROWS] = rows;
    plans[size * FIELDS + WIDTH] = width;
    return size++;
  }

  double cost(int plan) {
    return plans[plan * FIELDS + COST];
  }

  double rows(int plan) {
    return plans[plan * FIELDS + ROWS];
  }

  double width(int plan) {
    return plans[plan * FIELDS + WIDTH];
  }

  void improve(int plan, double cost, int left, int right) {
    plans[plan * FIELDS + COST] = cost;
    plans[plan * FIELDS + INPUTS] = Double.longBitsToDouble((long) left << Integer.SIZE | right);
  }

  /** The tree of a plan, given that the first plans are the nodes, in order. */
  JoinTree tree(int plan) {
    long inputs = Double.doubleToRawLongBits(plans[plan * FIELDS + INPUTS]);
    return plan < nodeKeys.length
        ? new JoinTree.Leaf(plan)
        : new JoinTree.Pair(tree((int) (inputs >>> Integer.SIZE)), tree((int) inputs));
  }

  private int slotOf(long key) {
    if (direct) {
      return (int) key;
    }
    int mask = slots.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    int capacity = 2 * size;
    plans = Arrays.copyOf(plans, capacity * FIELDS);
    if (!direct) {
      slots = newSlots(capacity);
      for (int plan = 0; plan < size; plan++) {
        slots[slotOf(keys[plan])] = plan + 1;
      }
      keys = Arrays.copyOf(keys, direct ? 0 : capacity);
    }
  }

  /** Once the table holds a fair share of all sets, a set's bit mask is its slot. */
  private int[] newSlots(int capacity) {
    direct = nodeKeys.length < Integer.SIZE - 1 && 1L << nodeKeys.length <= 16L * capacity;
    return new int[direct ? 1 << nodeKeys.length : 4 * capacity];
  }
}

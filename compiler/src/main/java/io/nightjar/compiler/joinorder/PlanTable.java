package io.nightjar.compiler.joinorder;

import java.util.Arrays;

/** The best plan found so far for each set of nodes, in flat arrays. */
final class PlanTable {
  private static final int COST = 0;
  private static final int ROWS = 1;
  private static final int WIDTH = 2;
  private static final int INPUTS = 3;
  private static final int FIELDS = 4;
  private static final int FIRST_CAPACITY = 256;

  private final int nodes;
  private final int words;
  private long[] keys;
  // One plan's fields lie side by side, so that a lookup touches one cache line.
  private double[] plans;
  private int[] slots;
  private boolean direct;
  private int size;

  PlanTable(int nodes, int words) {
    this.nodes = nodes;
    this.words = words;
    keys = new long[FIRST_CAPACITY * words];
    plans = new double[FIRST_CAPACITY * FIELDS];
    slots = newSlots(FIRST_CAPACITY);
  }

  int size() {
    return size;
  }

  /** The number of a set's plan, or -1. */
  int find(long[] set) {
    return slots[slotOf(set, 0)] - 1;
  }

  /** Adds a set, with an infinite cost. Plans are numbered in the order they are added. */
  int add(long[] set, double rows, double width) {
    if (size * FIELDS == plans.length) {
      grow();
    }
    slots[slotOf(set, 0)] = size + 1;
    if (!direct) {
      System.arraycopy(set, 0, keys, size * words, words);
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
    return plan < nodes
        ? new JoinTree.Leaf(plan)
        : new JoinTree.Pair(tree((int) (inputs >>> Integer.SIZE)), tree((int) inputs));
  }

  private int slotOf(long[] sets, int offset) {
    if (direct) {
      return (int) sets[offset];
    }
    long hash = 0;
    for (int word = 0; word < words; word++) {
      hash =
          (hash ^ hash >>> 29 ^ sets[offset + word] ^ sets[offset + word] >>> 32)
              * 0x9E3779B97F4A7C15L;
    }
    int mask = slots.length - 1;
    int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && !matches(slots[slot] - 1, sets, offset)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean matches(int plan, long[] sets, int offset) {
    long difference = 0;
    for (int word = 0; word < words; word++) {
      difference |= keys[plan * words + word] ^ sets[offset + word];
    }
    return difference == 0;
  }

  private void grow() {
    int capacity = 2 * size;
    plans = Arrays.copyOf(plans, capacity * FIELDS);
    if (!direct) {
      slots = newSlots(capacity);
      for (int plan = 0; plan < size; plan++) {
        slots[slotOf(keys, plan * words)] = plan + 1;
      }
      keys = Arrays.copyOf(keys, direct ? 0 : capacity * words);
    }
  }

  /** Once the table holds a fair share of all sets, a set's bits are its slot. */
  private int[] newSlots(int capacity) {
    direct = nodes < Integer.SIZE - 1 && 1L << nodes <= 16L * capacity;
    return new int[direct ? 1 << nodes : 2 * capacity];
  }
}

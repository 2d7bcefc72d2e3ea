package io.nightjar.compiler.joinorder;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inputs to join, and the edges along which they may be joined.
 *
 * <p>A node is either free, and inner-joined, or attached: the right side of a left, semi or anti
 * join. Such a join commutes with the inner joins and the other attachments of its left side, so an
 * attached node may be joined, alone, to any set that has the nodes which its condition reads.
 */
final class Hypergraph {
  /** An edge between two sets, of which at least one has several nodes. */
  @SuppressWarnings("ArrayRecordComponent")
  record Hyperedge(long[] from, long[] to, boolean keyed) {}

  /** Whether and how two sets can be joined. */
  enum Link {
    NONE,
    NESTED_LOOP,
    HASH
  }

  final int size;
  final int words;

  /** For each node, the nodes that a simple edge joins it to. */
  final long[][] neighbors;

  /** Each hyperedge, once in each direction. */
  final List<Hyperedge> hyperedges = new ArrayList<>();

  private final long[][] keyedNeighbors;
  private final @Nullable Hyperedge[] attachments;
  private boolean regular = true;

  Hypergraph(int size) {
    this.size = size;
    words = (size + Long.SIZE - 1) / Long.SIZE;
    neighbors = new long[size][words];
    keyedNeighbors = new long[size][words];
    attachments = new Hyperedge[size];
  }

  /** Adds a simple edge. It is keyed if a hash join can follow it. */
  void connect(int first, int second, boolean keyed) {
    NodeSets.add(neighbors[first], second);
    NodeSets.add(neighbors[second], first);
    if (keyed) {
      NodeSets.add(keyedNeighbors[first], second);
      NodeSets.add(keyedNeighbors[second], first);
    }
    regular &= keyed;
  }

  void connect(BitSet first, BitSet second, boolean keyed) {
    if (first.cardinality() == 1 && second.cardinality() == 1) {
      connect(first.nextSetBit(0), second.nextSetBit(0), keyed);
      return;
    }
    hyperedges.add(new Hyperedge(NodeSets.of(first, words), NodeSets.of(second, words), keyed));
    hyperedges.add(new Hyperedge(NodeSets.of(second, words), NodeSets.of(first, words), keyed));
    regular = false;
  }

  void attach(int node, BitSet required, boolean keyed) {
    BitSet self = new BitSet();
    self.set(node);
    connect(required, self, keyed);
    attachments[node] =
        new Hyperedge(NodeSets.of(required, words), NodeSets.of(self, words), keyed);
    regular = false;
  }

  /**
   * Whether every edge is simple and keyed and every node free, so that adjacent sets hash-join.
   */
  boolean isRegular() {
    return regular;
  }

  /** Whether a set is one attached node, which can only be the right side of its own join. */
  boolean isLoneAttachment(long[] set) {
    return attachments[NodeSets.next(set, 0)] != null && NodeSets.size(set) == 1;
  }

  /** How two disjoint sets, each already joined within itself, can be joined. */
  Link link(long[] left, long[] right) {
    if (isLoneAttachment(left)) {
      return Link.NONE;
    }
    if (isLoneAttachment(right)) {
      Hyperedge attachment = requireNonNull(attachments[NodeSets.next(right, 0)]);
      if (!NodeSets.containsAll(left, attachment.from())) {
        return Link.NONE;
      }
      return attachment.keyed() ? Link.HASH : Link.NESTED_LOOP;
    }
    Link link = Link.NONE;
    for (int node = NodeSets.next(right, 0); node >= 0; node = NodeSets.next(right, node + 1)) {
      if (NodeSets.intersect(keyedNeighbors[node], left)) {
        return Link.HASH;
      }
      if (NodeSets.intersect(neighbors[node], left)) {
        link = Link.NESTED_LOOP;
      }
    }
    for (Hyperedge edge : hyperedges) {
      if (NodeSets.containsAll(left, edge.from()) && NodeSets.containsAll(right, edge.to())) {
        if (edge.keyed()) {
          return Link.HASH;
        }
        link = Link.NESTED_LOOP;
      }
    }
    return link;
  }
}

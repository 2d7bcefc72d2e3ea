package io.nightjar.runtime.statistics;

import io.nightjar.runtime.operator.hash.KeyHashes;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.util.List;
import java.util.function.Function;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/**
 * How many different values there are, in a form that can be merged. Only gathering and merging
 * load the sketch library.
 *
 * @param all a HyperLogLog sketch of every value; empty once there are too many
 * @param chosen one of the values whose hash is among a fixed sixteenth of all hashes
 */
public record DistinctCount(double estimate, Bytes all, Bytes chosen) {
  private static final int ONE_IN = 16;

  static DistinctCount merge(List<DistinctCount> parts) {
    return Sketches.count(
        parts.stream().anyMatch(part -> part.all.length() == 0)
            ? null
            : Sketches.union(parts, DistinctCount::all),
        Sketches.union(parts, DistinctCount::chosen));
  }

  private static final class Sketches {
    /** 2,048 registers: a kilobyte, and a standard error of about 2%. */
    static final int LOG_REGISTERS = 11;

    static HllSketch union(List<DistinctCount> parts, Function<DistinctCount, Bytes> sketch) {
      Union union = new Union(LOG_REGISTERS);
      for (DistinctCount part : parts) {
        union.update(HllSketch.heapify(sketch.apply(part).toArray()));
      }
      return union.getResult();
    }

    static DistinctCount count(@Nullable HllSketch all, HllSketch chosen) {
      return new DistinctCount(
          all == null ? ONE_IN * chosen.getEstimate() : all.getEstimate(),
          all == null ? Bytes.EMPTY : Bytes.of(all.toCompactByteArray()),
          Bytes.of(chosen.toCompactByteArray()));
    }
  }

  /**
   * Counts values. To put each in a sketch would cost about as much as to write it, so most are
   * spared: repeats while there are few values, and fifteen values in sixteen after that. While
   * whole batches bring no new value, only some of their rows are looked at.
   */
  static final class Counter {
    private static final int FEW = 8192;
    private static final int LOG_SEEN_BITS = 18;
    private static final int QUIET_ROWS = 2 * Batch.TARGET_ROWS;
    private static final int QUIET_STRIDE = 17;

    private final HllSketch chosen = new HllSketch(Sketches.LOG_REGISTERS);
    private final HllSketch all = new HllSketch(Sketches.LOG_REGISTERS);
    private final long[] seen = new long[(1 << LOG_SEEN_BITS) / Long.SIZE];
    private int seenCount;
    private int rowsSinceNew;
    private int offset;

    /** Takes values of which none is NULL. */
    void add(Vector values) {
      int before = seenCount;
      if (seenCount <= FEW && rowsSinceNew >= QUIET_ROWS) {
        int[] rows = new int[values.size() / QUIET_STRIDE + 1];
        int count = 0;
        for (int row = offset; row < values.size(); row += QUIET_STRIDE) {
          rows[count++] = row;
        }
        offset = (offset + 1) % QUIET_STRIDE;
        count(values.take(rows, count));
        if (seenCount == before) {
          return;
        }
      }
      count(values);
      rowsSinceNew = seenCount == before ? Math.min(QUIET_ROWS, rowsSinceNew + values.size()) : 0;
    }

    private void count(Vector values) {
      long[] hashes = KeyHashes.of(Batch.of(values.size(), values), List.of(0));
      for (int row = 0; row < hashes.length && seenCount <= FEW; row++) {
        int bit = (int) (hashes[row] >>> (Long.SIZE - LOG_SEEN_BITS));
        if ((seen[bit / Long.SIZE] & (1L << bit)) == 0) {
          seen[bit / Long.SIZE] |= 1L << bit;
          seenCount++;
          all.update(hashes[row]);
          if (isChosen(hashes[row])) {
            chosen.update(hashes[row]);
          }
        }
      }
      if (seenCount > FEW) {
        int kept = 0;
        for (long hash : hashes) {
          hashes[kept] = hash;
          kept += isChosen(hash) ? 1 : 0;
        }
        for (int row = 0; row < kept; row++) {
          chosen.update(hashes[row]);
        }
      }
    }

    private static boolean isChosen(long hash) {
      return (hash & (ONE_IN - 1)) == 0;
    }

    DistinctCount finish() {
      return Sketches.count(seenCount > FEW ? null : all, chosen);
    }
  }
}

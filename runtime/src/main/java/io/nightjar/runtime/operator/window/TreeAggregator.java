package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.operator.aggregate.Accumulator;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Frames whose start moves, through a segment tree of states: a frame costs the logarithm of its
 * width. Levels are built when a frame first needs them, and spill like the rows.
 */
final class TreeAggregator implements RangeAggregator {
  private static final int FAN_OUT = 4;

  private final AggregateFunction function;
  private final Segment segment;
  private final Level rows;

  TreeAggregator(WindowCall call, Segment segment) {
    this.function = call.function();
    this.segment = segment;
    this.rows = new Level(segment.rows(), call.arguments(), true);
  }

  @Override
  public Vector aggregate(Ranges ranges) throws IOException {
    Accumulator frames = Aggregates.accumulator(function);
    frames.ensureGroups(ranges.size());
    rows.add(ranges.starts(), ranges.ends(), frames);
    return frames.results(0, ranges.size());
  }

  /** The rows, or one state for every {@link #FAN_OUT} entries of the level below. */
  private final class Level {
    private final PagedRows entries;
    private final List<Integer> columns;
    private final boolean holdsRows;
    private final PagedRows.Reader heads;
    private final PagedRows.Reader tails;
    private @Nullable Level above;

    Level(PagedRows entries, List<Integer> columns, boolean holdsRows) {
      this.entries = entries;
      this.columns = columns;
      this.holdsRows = holdsRows;
      heads = entries.reader(columns);
      tails = entries.reader(columns);
    }

    /** Adds each range to its group in row order: a head, the middle from above, then a tail. */
    void add(int[] starts, int[] ends, Accumulator frames) throws IOException {
      int directLimit = holdsRows ? 2 * SHORT_RANGE : 2 * FAN_OUT;
      int[] headEnds = ends.clone();
      int[] tailStarts = ends.clone();
      int[] middleStarts = new int[starts.length];
      int[] middleEnds = new int[starts.length];
      boolean anyMiddle = false;
      for (int i = 0; i < starts.length; i++) {
        if (ends[i] - starts[i] > directLimit) {
          middleStarts[i] = (starts[i] + FAN_OUT - 1) / FAN_OUT;
          middleEnds[i] = ends[i] / FAN_OUT;
          headEnds[i] = middleStarts[i] * FAN_OUT;
          tailStarts[i] = middleEnds[i] * FAN_OUT;
          anyMiddle = true;
        }
      }
      RangeFeed.feed(starts, headEnds, heads, into(frames));
      if (anyMiddle) {
        if (above == null) {
          above = summarize();
        }
        above.add(middleStarts, middleEnds, frames);
        RangeFeed.feed(tailStarts, ends, tails, into(frames));
      }
    }

    private Level summarize() throws IOException {
      PagedRows states = segment.newStore(function.stateTypes());
      PagedRows.Reader reader = entries.reader(columns);
      int total = entries.size() / FAN_OUT;
      while (states.size() < total) {
        int count = Math.min(Batch.TARGET_ROWS, total - states.size());
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
          starts[i] = (states.size() + i) * FAN_OUT;
          ends[i] = starts[i] + FAN_OUT;
        }
        Accumulator nodes = Aggregates.accumulator(function);
        nodes.ensureGroups(count);
        RangeFeed.feed(starts, ends, reader, into(nodes));
        states.add(Batch.of(count, nodes.states(0, count)));
      }
      return new Level(
          states, IntStream.range(0, function.stateTypes().size()).boxed().toList(), false);
    }

    private BiConsumer<int[], Batch> into(Accumulator accumulator) {
      return holdsRows ? accumulator::update : accumulator::merge;
    }
  }
}

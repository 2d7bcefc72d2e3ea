package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.operator.aggregate.Accumulator;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;

/**
 * Frames that start with their partition, in linear time. One state runs ahead a few rows at a
 * step; each frame is a checkpoint of that state and the few rows after it.
 */
final class RunningAggregator implements RangeAggregator {
  private final AggregateFunction function;
  private final GrowingRange running;
  private final PagedRows.Reader arguments;

  RunningAggregator(WindowCall call, PagedRows rows) {
    function = call.function();
    running = new GrowingRange(call, rows);
    arguments = rows.reader(call.arguments());
  }

  @Override
  public Vector aggregate(Ranges ranges) throws IOException {
    int size = ranges.size();
    BatchBuilder checkpoints = new BatchBuilder(function.stateTypes(), 1);
    int checkpointEnd = -1;
    int[] resumedGroups = new int[size];
    int[] resumedFrom = new int[size];
    int resumedCount = 0;
    int[] restStarts = new int[size];
    for (int i = 0; i < size; i++) {
      int start = ranges.starts()[i];
      int end = ranges.ends()[i];
      running.startAt(start);
      restStarts[i] = end - running.end() > SHORT_RANGE ? end : running.end();
      if (restStarts[i] > start) {
        if (restStarts[i] != checkpointEnd) {
          checkpointEnd = restStarts[i];
          checkpoints.append(Batch.of(1, running.extendTo(checkpointEnd).states(0, 1)));
        }
        resumedGroups[resumedCount] = i;
        resumedFrom[resumedCount++] = checkpoints.size() - 1;
      }
    }
    Accumulator frames = Aggregates.accumulator(function);
    frames.ensureGroups(size);
    frames.merge(resumedGroups, checkpoints.build().take(resumedFrom, resumedCount));
    RangeFeed.feed(restStarts, ranges.ends(), arguments, frames::update);
    return frames.results(0, size);
  }
}

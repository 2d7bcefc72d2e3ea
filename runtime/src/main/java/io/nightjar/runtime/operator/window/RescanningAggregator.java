package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;

/**
 * Holds one state at a time, for aggregates such as {@code collect_list} whose states grow with the
 * rows. It reads a frame anew whenever the frame's start has moved.
 */
final class RescanningAggregator implements RangeAggregator {
  private final DataType resultType;
  private final GrowingRange range;

  RescanningAggregator(WindowCall call, PagedRows rows) {
    resultType = call.function().resultType();
    range = new GrowingRange(call, rows);
  }

  @Override
  public Vector aggregate(Ranges ranges) throws IOException {
    VectorBuilder results = VectorBuilder.create(resultType, ranges.size());
    for (int i = 0; i < ranges.size(); i++) {
      range.startAt(ranges.starts()[i]);
      results.appendRange(range.extendTo(ranges.ends()[i]).results(0, 1), 0, 1);
    }
    return results.build();
  }
}

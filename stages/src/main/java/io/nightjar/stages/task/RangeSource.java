package io.nightjar.stages.task;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.split.Piece;
import org.jspecify.annotations.Nullable;

/** One piece of a range of numbers. */
final class RangeSource implements BatchSource {
  private final long step;
  private long value;
  private long remaining;

  RangeSource(StageSource.RangeScan range, Piece piece) {
    step = range.step();
    value = range.start() + piece.start() * step;
    remaining = piece.length();
  }

  @Override
  public @Nullable Batch next() {
    if (remaining == 0) {
      return null;
    }
    long[] values = new long[(int) Math.min(remaining, Batch.TARGET_ROWS)];
    for (int row = 0; row < values.length; row++) {
      values[row] = value + row * step;
    }
    value += values.length * step;
    remaining -= values.length;
    return Batch.of(values.length, new LongVector(values.length, null, values));
  }
}

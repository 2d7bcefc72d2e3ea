package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Any aggregate over any frame. Neighbouring rows that have the same frame share one result. */
final class AggregateOverFrames implements PageFunction {
  private final Frames frames;
  private final RangeAggregator aggregator;
  private @Nullable Vector lastResults;
  private int lastStart;
  private int lastEnd;

  AggregateOverFrames(WindowCall call, Frames frames, Segment segment) {
    this.frames = frames;
    if (call.function().stateTypes().stream().anyMatch(AggregateOverFrames::mayGrow)) {
      aggregator = new RescanningAggregator(call, segment.rows());
    } else if (call.frame().start() instanceof WindowCall.Unbounded) {
      aggregator = new RunningAggregator(call, segment.rows());
    } else {
      aggregator = new TreeAggregator(call, segment);
    }
  }

  /** Whether a state may be a collection or a sketch, too large to copy for each row of a page. */
  private static boolean mayGrow(DataType stateType) {
    return stateType.storage() == Storage.ARRAY || stateType.equals(DataType.BINARY);
  }

  @Override
  public Vector evaluate(Page page) throws IOException {
    Ranges all = frames.next(page);
    int size = page.size();
    int[] starts = new int[size];
    int[] ends = new int[size];
    int[] resultOfRow = new int[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (i == 0 || all.starts()[i] != starts[count - 1] || all.ends()[i] != ends[count - 1]) {
        starts[count] = all.starts()[i];
        ends[count++] = all.ends()[i];
      }
      resultOfRow[i] = count - 1;
    }
    if (lastResults != null && count == 1 && starts[0] == lastStart && ends[0] == lastEnd) {
      Arrays.fill(resultOfRow, lastResults.size() - 1);
    } else {
      lastResults =
          aggregator.aggregate(
              new Ranges(Arrays.copyOf(starts, count), Arrays.copyOf(ends, count)));
      lastStart = starts[count - 1];
      lastEnd = ends[count - 1];
    }
    return lastResults.take(resultOfRow, size);
  }
}

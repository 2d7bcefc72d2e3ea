package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.operator.aggregate.Accumulator;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.WindowCall;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One aggregate state over a range of rows that grows at its end. */
final class GrowingRange {
  private final AggregateFunction function;
  private final PagedRows.Reader arguments;
  private @Nullable Accumulator accumulator;
  private int start;
  private int end;

  GrowingRange(WindowCall call, PagedRows rows) {
    function = call.function();
    arguments = rows.reader(call.arguments());
  }

  int end() {
    return end;
  }

  /** Empties the range and moves it, unless it starts there already. */
  void startAt(int row) {
    if (row != start) {
      accumulator = null;
      start = row;
      end = row;
    }
  }

  /**
   * Adds the rows up to a new end, and returns an accumulator whose one group has seen the range.
   */
  Accumulator extendTo(int newEnd) throws IOException {
    if (accumulator == null) {
      accumulator = Aggregates.accumulator(function);
      accumulator.ensureGroups(1);
    }
    while (end < newEnd) {
      PagedRows.Place place = arguments.seek(end);
      int count = Math.min(newEnd, place.end()) - end;
      accumulator.update(0, place.page().slice(end - place.start(), count));
      end += count;
    }
    return accumulator;
  }
}

package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.vector.Vector;
import java.io.IOException;

/** An aggregate's value over ranges of a segment's rows, which never go back from call to call. */
interface RangeAggregator {
  /**
   * Ranges of up to so many rows are added row by row for a whole page at once. That is cheaper
   * than sharing work between them, and sums doubles in the order that Spark does.
   */
  int SHORT_RANGE = 16;

  Vector aggregate(Ranges ranges) throws IOException;
}

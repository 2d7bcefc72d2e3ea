package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, earlier runs first among ties. Each step takes, from the batch at the head of
 * every run, the rows that no unread row can precede, and radix sorts those few within the cache.
 */
final class RunMerger implements BatchSource {
  private final List<DataType> types;
  private final List<SortKey> order;
  private final RowOrder rowOrder;
  private final List<Cursor> cursors = new ArrayList<>();

  private static final class Cursor {
    final BatchSource run;
    Batch head = Batch.of(0);
    int position;

    Cursor(BatchSource run) {
      this.run = run;
    }

    /** Whether a row is left. If so, it is in the head. */
    boolean fill() throws IOException {
      while (position == head.size()) {
        Batch next = run.next();
        if (next == null) {
          return false;
        }
        head = next;
        position = 0;
      }
      return true;
    }
  }

  RunMerger(List<DataType> types, List<SortKey> order) {
    this.types = types;
    this.order = order;
    rowOrder = new RowOrder(order);
  }

  /** Adds a run, before the first batch is read. */
  void add(BatchSource run) {
    cursors.add(new Cursor(run));
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Cursor bound = firstToEnd();
    if (bound == null) {
      return null;
    }
    BatchBuilder ready = new BatchBuilder(types, bound.head.size());
    boolean winsTies = true;
    for (Cursor cursor : cursors) {
      int end = endOfReady(cursor, bound.head, winsTies);
      if (end > cursor.position) {
        ready.appendRange(cursor.head, cursor.position, end - cursor.position);
        cursor.position = end;
      }
      winsTies &= cursor != bound;
    }
    Batch rows = ready.build();
    return rows.take(RowSorter.sort(rows, order), rows.size());
  }

  /** The earliest run whose head ends with the least row, or null if all have ended. */
  private @Nullable Cursor firstToEnd() throws IOException {
    Cursor first = null;
    for (Cursor cursor : cursors) {
      if (cursor.fill()
          && (first == null
              || rowOrder.compare(
                      cursor.head, cursor.head.size() - 1, first.head, first.head.size() - 1)
                  < 0)) {
        first = cursor;
      }
    }
    return first;
  }

  /** The end of a cursor's rows that come no later than the last row of {@code bound}. */
  private int endOfReady(Cursor cursor, Batch bound, boolean winsTies) {
    int low = cursor.position;
    int high = cursor.head.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int comparison = rowOrder.compare(cursor.head, middle, bound, bound.size() - 1);
      if (comparison < 0 || (comparison == 0 && winsTies)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public void close() throws IOException {
    for (Cursor cursor : cursors) {
      cursor.run.close();
    }
  }
}

package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.operator.sort.RowOrder;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.vector.Batch;
import java.io.IOException;
import java.util.List;

/** Finds each row's frame, for the pages of a segment in order. */
final class Frames {
  private final Edge start;
  private final Edge end;

  /** One end of the frames of a page's rows. The array must not be changed. */
  private interface Edge {
    int[] find(Page page) throws IOException;
  }

  Frames(WindowCall.Frame frame, List<SortKey> order, PagedRows rows) {
    start = edge(frame.byRows(), frame.start(), false, order, rows);
    end = edge(frame.byRows(), frame.end(), true, order, rows);
  }

  Ranges next(Page page) throws IOException {
    int[] starts = start.find(page);
    int[] ends = end.find(page).clone();
    for (int i = 0; i < ends.length; i++) {
      ends[i] = Math.max(starts[i], ends[i]);
    }
    return new Ranges(starts, ends);
  }

  private static Edge edge(
      boolean byRows, WindowCall.Bound bound, boolean isEnd, List<SortKey> order, PagedRows rows) {
    if (bound instanceof WindowCall.Boundary boundary) {
      return new ValueEdge(order.get(0), boundary.column(), isEnd, rows);
    }
    if (!(bound instanceof WindowCall.Offset offset)) {
      return page -> isEnd ? page.partitions().ends() : page.partitions().starts();
    }
    if (!byRows) {
      return page -> isEnd ? page.peers().ends() : page.peers().starts();
    }
    long distance = Math.min(offset.rows(), Integer.MAX_VALUE) + (isEnd ? 1 : 0);
    return page -> rowsAway(page, distance);
  }

  private static int[] rowsAway(Page page, long distance) {
    int[] starts = page.partitions().starts();
    int[] ends = page.partitions().ends();
    int[] rows = new int[page.size()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = (int) Math.max(starts[i], Math.min(ends[i], distance + page.firstRow() + i));
    }
    return rows;
  }

  /** The first row whose key reaches a value, or as an end passes it. A NULL reaches only NULLs. */
  private static final class ValueEdge implements Edge {
    private final RowOrder order;
    private final List<Integer> valueColumn;
    private final int firstOutside;
    private final PagedRows.Reader keys;
    private int row;

    ValueEdge(SortKey key, int valueColumn, boolean isEnd, PagedRows rows) {
      this.order = new RowOrder(List.of(new SortKey(0, key.descending(), key.nullsFirst())));
      this.valueColumn = List.of(valueColumn);
      this.firstOutside = isEnd ? 1 : 0;
      this.keys = rows.reader(List.of(key.column()));
    }

    @Override
    public int[] find(Page page) throws IOException {
      Batch values = page.rows().project(valueColumn);
      int[] rows = new int[page.size()];
      for (int i = 0; i < rows.length; i++) {
        row = Math.max(row, page.partitions().starts()[i]);
        for (; row < page.partitions().ends()[i]; row++) {
          PagedRows.Place place = keys.seek(row);
          if (order.compare(place.page(), row - place.start(), values, i) >= firstOutside) {
            break;
          }
        }
        rows[i] = row;
      }
      return rows;
    }
  }
}

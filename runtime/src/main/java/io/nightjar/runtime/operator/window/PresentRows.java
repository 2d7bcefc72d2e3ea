package io.nightjar.runtime.operator.window;

import java.io.IOException;

/** Counts its way through the rows of a column that are not NULL, in one pass over a segment. */
final class PresentRows {
  private final Cursor origin;
  private final Cursor target;
  private final int rowCount;

  private static final class Cursor {
    private final PagedRows.Reader column;
    private int row;
    private long presentBefore;

    Cursor(PagedRows.Reader column) {
      this.column = column;
    }

    boolean isPresent() throws IOException {
      PagedRows.Place place = column.seek(row);
      return !place.page().column(0).isNull(row - place.start());
    }

    void step() throws IOException {
      presentBefore += isPresent() ? 1 : 0;
      row++;
    }
  }

  /** Takes two readers of the same column. */
  PresentRows(PagedRows.Reader originReader, PagedRows.Reader targetReader, int rowCount) {
    this.origin = new Cursor(originReader);
    this.target = new Cursor(targetReader);
    this.rowCount = rowCount;
  }

  /**
   * The present row at a distance from the first present one at or after {@code from}, or a number
   * outside the segment. From call to call the distance must stay, and {@code from} never go back.
   */
  int find(int from, long distance) throws IOException {
    while (origin.row < from) {
      origin.step();
    }
    long wanted = origin.presentBefore + distance;
    if (wanted < 0) {
      return -1;
    }
    while (target.row < rowCount && (target.presentBefore < wanted || !target.isPresent())) {
      target.step();
    }
    return target.row;
  }
}

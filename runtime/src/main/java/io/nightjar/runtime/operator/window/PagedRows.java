package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.memory.SpillFile;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbered rows in pages, of which those past the memory budget lie on disk. */
final class PagedRows implements Closeable {
  /** Small partitions span at most so many pages, which are not worth a file. */
  private static final int ALWAYS_HELD_PAGES = 2;

  private final List<DataType> types;
  private final TaskContext context;
  private final MemoryBudget.Reservation memory;
  private final List<Batch> held = new ArrayList<>();
  private @Nullable SpillFile spilled;
  // The first row of each page, and then the number of rows.
  private int[] pageStarts = new int[4];
  private int pageCount;

  PagedRows(List<DataType> types, TaskContext context, MemoryBudget budget) {
    this.types = types;
    this.context = context;
    this.memory = budget.newReservation();
  }

  int size() {
    return pageStarts[pageCount];
  }

  int pageCount() {
    return pageCount;
  }

  int pageStart(int page) {
    return pageStarts[page];
  }

  /** Adds a page, before any is read. */
  void add(Batch page) throws IOException {
    if (page.size() == 0) {
      return;
    }
    if (page.size() >= Integer.MAX_VALUE - size()) {
      throw new UserException(
          "a window partition has more than 2,147,483,646 rows; add a column to PARTITION BY");
    }
    if (pageCount + 1 == pageStarts.length) {
      pageStarts = Arrays.copyOf(pageStarts, 2 * pageStarts.length);
    }
    pageStarts[pageCount + 1] = size() + page.size();
    pageCount++;
    if (spilled == null) {
      if (pageCount <= ALWAYS_HELD_PAGES || memory.tryResize(memory.bytes() + page.sizeInBytes())) {
        held.add(page);
        return;
      }
      spilled = new SpillFile(context.spillDirectory(), types);
    }
    spilled.write(page);
  }

  Batch page(int page) throws IOException {
    return page < held.size()
        ? held.get(page)
        : Objects.requireNonNull(spilled).read(page - held.size());
  }

  /** A reader of some columns. */
  Reader reader(List<Integer> columns) {
    return new Reader(columns);
  }

  @Override
  public void close() throws IOException {
    memory.close();
    if (spilled != null) {
      spilled.close();
    }
  }

  /**
   * Reads rows by number. It keeps two pages at hand, so it suits rows that mostly move forward.
   */
  final class Reader {
    private final List<Integer> columns;
    private Place current = new Place(Batch.of(0), 0, 0);
    private Place previous = current;

    private Reader(List<Integer> columns) {
      this.columns = columns;
    }

    /** The page that holds a row. */
    Place seek(int row) throws IOException {
      if (!current.holds(row)) {
        Place left = current;
        current = previous.holds(row) ? previous : load(row);
        previous = left;
      }
      return current;
    }

    /** The first {@code count} of the given rows, of which there must be at least one. */
    Batch take(int[] rows, int count) throws IOException {
      int[] inPage = new int[count];
      BatchBuilder taken = null;
      for (int from = 0, to = 0; from < count; from = to) {
        Place place = seek(rows[from]);
        for (; to < count && place.holds(rows[to]); to++) {
          inPage[to] = rows[to] - place.start();
        }
        if (to - from == count) {
          return place.page().take(inPage, count);
        }
        if (taken == null) {
          taken = new BatchBuilder(columns.stream().map(types::get).toList(), count);
        }
        taken.appendRows(place.page(), inPage, from, to - from);
      }
      return Objects.requireNonNull(taken).build();
    }

    private Place load(int row) throws IOException {
      int found = Arrays.binarySearch(pageStarts, 0, pageCount, row);
      int page = found >= 0 ? found : -found - 2;
      Batch all = page(page);
      // Loading first lets a held page gather each column once for all of its readers.
      Batch wanted = Batch.of(all.size(), columns.stream().map(all::column).toList());
      return new Place(wanted, pageStarts[page], pageStarts[page + 1]);
    }
  }

  /** A page, and the numbers of its rows. */
  record Place(Batch page, int start, int end) {
    boolean holds(int row) {
      return row >= start && row < end;
    }
  }
}

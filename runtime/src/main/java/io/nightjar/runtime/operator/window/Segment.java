package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whole partitions in sorted order: a batch's worth of small ones, or a large one with its small
 * neighbours. Rows are numbered through the segment, so functions need no set-up for each
 * partition.
 */
final class Segment implements Closeable {
  private final TaskContext context;
  private final MemoryBudget budget;
  private final List<PagedRows> stores = new ArrayList<>();
  private final PagedRows rows;
  private final Runs partitions = new Runs();
  private final Runs peers = new Runs();
  private int nextPage;

  Segment(List<DataType> types, TaskContext context, MemoryBudget budget) {
    this.context = context;
    this.budget = budget;
    rows = newStore(types);
  }

  PagedRows rows() {
    return rows;
  }

  /** Room for other rows, which is freed with the segment. */
  PagedRows newStore(List<DataType> types) {
    PagedRows store = new PagedRows(types, context, budget);
    stores.add(store);
    return store;
  }

  /** Adds a range of a batch, given which of its rows start a partition or a group of peers. */
  void add(Batch batch, boolean[] startsPartition, boolean[] startsPeers, int from, int to)
      throws IOException {
    rows.add(batch.slice(from, to - from));
    partitions.add(startsPartition, from, to - from);
    peers.add(startsPeers, from, to - from);
  }

  /** The pages in turn, once all rows are added. */
  @Nullable Page nextPage() throws IOException {
    if (nextPage == rows.pageCount()) {
      return null;
    }
    int firstRow = rows.pageStart(nextPage);
    Batch batch = rows.page(nextPage++);
    return new Page(
        batch,
        firstRow,
        partitions.next(firstRow, batch.size()),
        peers.next(firstRow, batch.size()));
  }

  @Override
  public void close() throws IOException {
    for (PagedRows store : stores) {
      store.close();
    }
  }
}

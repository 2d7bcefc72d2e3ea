package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of an order, earlier rows first among ties. Once it has enough rows, the last of
 * them is a threshold that most later rows fail on one comparison of longs. If the rows to keep do
 * not fit in memory, they go through a {@link SortOperator}.
 */
public final class TopNOperator implements BatchSource {
  private static final int MIN_SURPLUS_ROWS = 1024;

  private final PlanNode.TopN node;
  private final RowOrder order;
  private final BatchSource input;
  private final TaskContext context;
  private final MemoryBudget budget;
  private final MemoryBudget.Reservation memory;
  private @Nullable Batch threshold;
  private @Nullable BatchSource sorted;
  private long rowsLeft;

  public TopNOperator(
      PlanNode.TopN node, BatchSource input, TaskContext context, MemoryBudget budget) {
    this.node = node;
    this.order = new RowOrder(node.order());
    this.input = input;
    this.context = context;
    this.budget = budget;
    this.memory = budget.newReservation();
    this.rowsLeft = node.count();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (rowsLeft == 0) {
      return null;
    }
    if (sorted == null) {
      sorted = sortCandidates();
    }
    Batch batch = sorted.next();
    if (batch == null) {
      return null;
    }
    int count = (int) Math.min(rowsLeft, batch.size());
    rowsLeft -= count;
    return batch.slice(0, count);
  }

  private BatchSource sortCandidates() throws IOException {
    SortBuffer kept = new SortBuffer(node.types(), node.order());
    for (Batch batch = nextCandidates(); batch != null; batch = nextCandidates()) {
      kept.add(batch);
      if (kept.size() - node.count() >= Math.max(node.count(), MIN_SURPLUS_ROWS)) {
        dropSurplus(kept);
      }
      if (!kept.fits(memory)) {
        memory.close();
        return sortOnDisk(kept);
      }
    }
    return kept.drainSorted(Long.MAX_VALUE);
  }

  private void dropSurplus(SortBuffer kept) {
    Batch all = kept.drain();
    int[] rows = RowSorter.sort(all, node.order());
    int count = (int) node.count();
    kept.add(all.take(rows, count));
    threshold = all.take(new int[] {rows[count - 1]}, 1).loaded();
  }

  private BatchSource sortOnDisk(SortBuffer kept) {
    BatchSource candidates = () -> kept.size() > 0 ? kept.drain() : nextCandidates();
    return new SortOperator(
        new PlanNode.Sort(node.input(), node.order()), candidates, context, budget);
  }

  private @Nullable Batch nextCandidates() throws IOException {
    Batch batch = input.next();
    return batch == null || threshold == null ? batch : rowsBefore(batch, threshold);
  }

  private Batch rowsBefore(Batch batch, Batch last) {
    long limit = order.prefixes(last)[0];
    long[] prefixes = order.prefixes(batch);
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (prefixes[row] < limit
          || (prefixes[row] == limit && order.compare(batch, row, last, 0) < 0)) {
        rows[count++] = row;
      }
    }
    return batch.take(rows, count);
  }

  @Override
  public void close() throws IOException {
    memory.close();
    try (input) {
      if (sorted != null) {
        sorted.close();
      }
    }
  }
}

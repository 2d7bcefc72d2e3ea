package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.memory.SpillFile;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort. Past its memory budget it spills sorted runs, and merges them. */
public final class SortOperator implements BatchSource {
  /** The most runs that are open at once. More are merged in several passes. */
  private static final int MERGE_WIDTH = 32;

  /** A merge holds a batch of each run, a copy of those, and that copy sorted. */
  private static final int BATCHES_PER_RUN = 4;

  private final List<DataType> types;
  private final List<SortKey> order;
  private final BatchSource input;
  private final TaskContext context;
  private final MemoryBudget.Reservation memory;
  private final List<SpillFile> runs = new ArrayList<>();
  private @Nullable BatchSource sorted;

  public SortOperator(
      PlanNode.Sort node, BatchSource input, TaskContext context, MemoryBudget budget) {
    this.types = node.types();
    this.order = node.order();
    this.input = input;
    this.context = context;
    this.memory = budget.newReservation();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (sorted == null) {
      sorted = sortInput();
    }
    Batch batch = sorted.next();
    if (batch == null) {
      release();
    }
    return batch;
  }

  private BatchSource sortInput() throws IOException {
    SortBuffer buffer = new SortBuffer(types, order);
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      buffer.add(batch);
      if (!buffer.fits(memory)) {
        spill(buffer);
      }
    }
    if (runs.isEmpty()) {
      return buffer.drainSorted(Long.MAX_VALUE);
    }
    spill(buffer);
    memory.resize(memory.availableBytes() / 2);
    mergeUntilFew();
    return merge(runs);
  }

  private void spill(SortBuffer buffer) throws IOException {
    long batchBytes = memory.availableBytes() / 2 / (MERGE_WIDTH * BATCHES_PER_RUN);
    writeRun(runs.size(), buffer.drainSorted(batchBytes), Batch.TARGET_ROWS);
    memory.resize(0);
  }

  private void writeRun(int place, BatchSource rows, int batchRows) throws IOException {
    SpillFile run = new SpillFile(context.spillDirectory(), types);
    runs.add(place, run);
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int from = 0; from < batch.size(); from += batchRows) {
        run.write(batch.slice(from, Math.min(batchRows, batch.size() - from)));
      }
    }
    run.finish();
  }

  /** Merges neighbouring runs, which keeps ties in order, until one merge can read them all. */
  private void mergeUntilFew() throws IOException {
    int place = 0;
    while (runs.size() > MERGE_WIDTH) {
      int count = Math.min(MERGE_WIDTH, runs.size() - MERGE_WIDTH + 1);
      if (place + count > runs.size()) {
        place = 0;
      }
      try (BatchSource merged = merge(runs.subList(place, place + count))) {
        writeRun(place, merged, runs.get(place).largestBatchRows());
      }
      place++;
      for (int i = 0; i < count; i++) {
        runs.remove(place).close();
      }
    }
  }

  private BatchSource merge(List<SpillFile> files) throws IOException {
    RunMerger merger = new RunMerger(types, order);
    try {
      for (SpillFile file : files) {
        merger.add(file.read());
      }
    } catch (IOException e) {
      merger.close();
      throw e;
    }
    return merger;
  }

  private void release() throws IOException {
    memory.close();
    if (sorted != null) {
      sorted.close();
    }
    sorted = BatchSource.of(List.of());
    for (SpillFile run : runs) {
      run.close();
    }
    runs.clear();
  }

  @Override
  public void close() throws IOException {
    try (input) {
      release();
    }
  }
}

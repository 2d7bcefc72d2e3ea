package io.nightjar.stages.sink;

import io.nightjar.runtime.statistics.Summary;
import io.nightjar.runtime.statistics.SummaryCollector;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Summarizes a file's rows, but starts only once they are many: a small file describes itself. */
final class LargeFileSummary {
  private static final int MIN_ROWS = 32_768;
  private static final long MIN_BYTES = 4 << 20;

  private final List<DataType> types;
  private BatchBuilder first;
  private @Nullable SummaryCollector collector;

  LargeFileSummary(List<DataType> types) {
    this.types = types;
    first = new BatchBuilder(types, 0);
  }

  void add(Batch batch) {
    if (collector != null) {
      collector.add(batch);
      return;
    }
    first.append(batch);
    if (first.size() >= MIN_ROWS || first.sizeInBytes() >= MIN_BYTES) {
      collector = new SummaryCollector(types);
      collector.add(first.build());
      first = new BatchBuilder(types, 0);
    }
  }

  @Nullable Summary finish() {
    return collector == null ? null : collector.finish();
  }
}

package io.nightjar.stages.sink;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.statistics.SummaryCollector;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.manifest.PartitionSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Summarizes the rows of a scan, in which each batch is of one partition, and writes no file. */
public final class SummarySink implements TaskSink {
  private final Sink.Summaries table;
  private final Session session;
  private final List<Integer> storedColumns;
  private final List<Integer> partitionColumns;
  private final List<PartitionSummary> summaries = new ArrayList<>();
  private String partition = "";
  private @Nullable SummaryCollector collector;

  public SummarySink(Sink.Summaries table, Session session) {
    this.table = table;
    this.session = session;
    int stored = table.schema().size();
    storedColumns = IntStream.range(0, stored).boxed().toList();
    partitionColumns =
        IntStream.range(stored, stored + table.partitionColumns().size()).boxed().toList();
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (batch.size() == 0) {
      return;
    }
    String name =
        PartitionPaths.format(
            table.partitionColumns(), batch.project(partitionColumns).row(0), session);
    if (collector == null || !name.equals(partition)) {
      endPartition();
      partition = name;
      collector = new SummaryCollector(Field.types(table.schema()));
    }
    collector.add(batch.project(storedColumns));
  }

  private void endPartition() throws IOException {
    if (collector != null) {
      summaries.add(PartitionSummary.of(partition, List.of(), collector.finish()));
    }
  }

  @Override
  public List<OutputFile> finish() throws IOException {
    endPartition();
    return List.of();
  }

  @Override
  public List<PartitionSummary> summaries() {
    return summaries;
  }

  @Override
  public void close() {}
}

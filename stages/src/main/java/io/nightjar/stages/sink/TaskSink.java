package io.nightjar.stages.sink;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.manifest.PartitionSummary;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes one task's share of a stage's output. Closing it without finishing abandons the files. */
public interface TaskSink extends Closeable {
  void write(Batch batch) throws IOException;

  /** Completes the files, and lists them. */
  List<OutputFile> finish() throws IOException;

  /** What it has gathered about its rows, once it is finished. */
  default List<PartitionSummary> summaries() {
    return List.of();
  }
}

package io.nightjar.stages.graph;

import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.Field;
import java.io.Serializable;
import java.util.List;

/** Where the last tasks of a stage put their rows. */
public sealed interface Sink extends Serializable {
  /**
   * Avro files of column blocks, for later stages or for printing.
   *
   * @param sampleColumns the columns of which the manifest keeps a sample, for a range routing
   */
  record Exchange(List<Integer> sampleColumns) implements Sink {}

  /**
   * Files in a table's format, staged for publishing. Rows hold the stored columns, then the
   * partition columns, whose values become Hive's {@code name=value} directories.
   *
   * @param summarized whether the manifest gets summaries of the large files
   */
  record TableFiles(
      FormatSpec format, List<Field> schema, List<Field> partitionColumns, boolean summarized)
      implements Sink {
    public TableFiles(FormatSpec format, List<Field> schema, List<Field> partitionColumns) {
      this(format, schema, partitionColumns, false);
    }
  }

  /** No files: the manifest gets a summary of each partition of a table that is being scanned. */
  record Summaries(List<Field> schema, List<Field> partitionColumns) implements Sink {}
}

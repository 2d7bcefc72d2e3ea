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
   */
  record TableFiles(FormatSpec format, List<Field> schema, List<Field> partitionColumns)
      implements Sink {}
}

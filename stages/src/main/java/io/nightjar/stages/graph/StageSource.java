package io.nightjar.stages.graph;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.plan.Source;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources that a stage's plans read. */
public sealed interface StageSource extends Source {
  /**
   * Whether the stage's map tasks divide this source among them. Otherwise each task that reads it
   * gets all of it, in order.
   */
  boolean divided();

  /** Files that share the boxed values of their partition columns. */
  record FileGroup(List<@Nullable Object> partitionValues, List<DataFile> files)
      implements Serializable {}

  /**
   * Rows of a table's files: the chosen stored columns, then every partition column.
   *
   * @param table a name for people
   * @param filter a condition over the chosen stored columns
   */
  record FileScan(
      String table,
      FormatSpec format,
      List<Field> schema,
      List<Integer> columns,
      @Nullable Expr filter,
      List<DataType> partitionTypes,
      List<FileGroup> groups,
      boolean divided)
      implements StageSource {
    @Override
    public List<DataType> types() {
      return Stream.concat(
              columns.stream().map(column -> schema.get(column).type()), partitionTypes.stream())
          .toList();
    }
  }

  /** The output of an earlier stage. Map tasks are numbered in the order of its rows. */
  record ExchangeScan(String stageId, List<DataType> types, boolean divided)
      implements StageSource {}

  /** The BIGINTs {@code start + i * step}, for {@code i} below {@code count}. */
  record RangeScan(long start, long step, long count, boolean divided) implements StageSource {
    @Override
    public List<DataType> types() {
      return List.of(DataType.BIGINT);
    }
  }

  /**
   * In a reducer, its share of what the maps sent under a tag. A plan reads tags in rising order.
   */
  record Shuffled(int tag, List<DataType> types) implements StageSource {
    @Override
    public boolean divided() {
      return false;
    }
  }
}

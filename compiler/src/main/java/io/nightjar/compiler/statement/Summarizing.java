package io.nightjar.compiler.statement;

import io.nightjar.compiler.plan.QueryPlan;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.Map;

/**
 * Directories of a table to summarize. The plan reads them into a {@link Sink.Summaries}.
 *
 * @param target a name for people
 * @param directories by the name of their partition
 */
public record Summarizing(
    QueryPlan plan, String target, List<Field> columns, Map<String, Directory> directories) {
  /** A qualified directory, and the files of it that the plan reads. */
  public record Directory(String location, List<DataFile> files) {}
}

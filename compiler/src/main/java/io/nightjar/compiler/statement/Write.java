package io.nightjar.compiler.statement;

import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.plan.QueryPlan;
import org.jspecify.annotations.Nullable;

/**
 * Rows to put in a directory. The plan ends in a {@link Sink.TableFiles}.
 *
 * @param target a name for people
 * @param location the qualified directory: of a table, of a partition that is named in full, or of
 *     no table at all
 * @param partitioned set when the rows choose their partitions. The mode then applies to each
 *     staged {@code name=value/...} directory, which goes to {@link
 *     TableDefinition#partitionLocation} and is recorded with {@link
 *     CatalogChange.Partitions#adding}, after the command's own changes. Other partitions stay.
 */
public record Write(
    QueryPlan plan,
    String target,
    String location,
    Mode mode,
    @Nullable TableDefinition partitioned) {
  /** What becomes of the files that are there. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    /** The directory must be missing or empty. */
    CREATE
  }
}

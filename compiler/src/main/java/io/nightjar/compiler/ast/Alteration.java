package io.nightjar.compiler.ast;

import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.ast.Statement.PartitionValue;
import io.nightjar.compiler.ast.TableClauses.DeclaredColumn;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an ALTER TABLE or ALTER VIEW does. */
public sealed interface Alteration {
  /** {@code RENAME TO}. */
  record Rename(ObjectName name) implements Alteration {}

  /** {@code ADD PARTITION}. */
  record AddPartitions(boolean ifNotExists, List<NewPartition> partitions) implements Alteration {}

  /** One partition of {@code ADD PARTITION}. */
  record NewPartition(List<PartitionValue> spec, @Nullable String location) {}

  /** {@code DROP PARTITION}. */
  record DropPartitions(boolean ifExists, List<List<PartitionValue>> specs) implements Alteration {}

  /** Adds the partitions whose directories exist, drops those whose are gone, or both. */
  record Repair(boolean add, boolean drop) implements Alteration {}

  /** {@code PARTITION (...) RENAME TO PARTITION (...)}. */
  record RenamePartition(List<PartitionValue> from, List<PartitionValue> to)
      implements Alteration {}

  /** {@code [PARTITION (...)] SET LOCATION}. */
  record SetLocation(List<PartitionValue> partition, String location) implements Alteration {}

  /** {@code ADD COLUMNS}. */
  record AddColumns(List<DeclaredColumn> columns) implements Alteration {}

  /** {@code CHANGE COLUMN} or {@code ALTER COLUMN}. */
  record ChangeColumn(String name, DeclaredColumn column) implements Alteration {}

  /** {@code SET} or {@code UNSET TBLPROPERTIES}. */
  record ChangeProperties(Map<String, String> set, List<String> unset) implements Alteration {}

  /** {@code SET SERDEPROPERTIES}. */
  record SetOptions(Map<String, String> options) implements Alteration {}

  /** {@code ALTER VIEW ... AS}. */
  record Redefine(Query query, String sql) implements Alteration {}
}

package io.nightjar.compiler.ast;

import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.ast.Statement.PartitionValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a SHOW or DESCRIBE asks for. In a pattern, {@code *} is any text and {@code |} is "or". */
public sealed interface Report {
  /** {@code SHOW DATABASES}. */
  record Databases(String pattern) implements Report {}

  /** {@code SHOW TABLES} or {@code SHOW VIEWS}. */
  record Tables(@Nullable ObjectName database, boolean onlyViews, String pattern)
      implements Report {}

  /** {@code SHOW FUNCTIONS}. */
  record FunctionNames(String pattern) implements Report {}

  /** {@code SHOW COLUMNS}. */
  record ColumnNames(ObjectName table) implements Report {}

  /** {@code SHOW PARTITIONS}. */
  record PartitionNames(ObjectName table, List<PartitionValue> spec) implements Report {}

  /** {@code SHOW TBLPROPERTIES}. */
  record TableProperties(ObjectName table, @Nullable String key) implements Report {}

  /** {@code SHOW CREATE TABLE}. */
  record CreateStatement(ObjectName table) implements Report {}

  /** {@code SET} or {@code SET key}. */
  record SettingValues(@Nullable String key) implements Report {}

  /** {@code DESCRIBE DATABASE}. */
  record DatabaseDetails(ObjectName database) implements Report {}

  /** {@code DESCRIBE table}. */
  record TableDetails(
      ObjectName table, boolean extended, List<PartitionValue> partition, @Nullable String column)
      implements Report {}

  /** {@code DESCRIBE query}. */
  record QueryColumns(Query query) implements Report {}
}

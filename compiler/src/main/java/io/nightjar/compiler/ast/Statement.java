package io.nightjar.compiler.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One statement of a script, as it was written. */
public sealed interface Statement {
  /** A name of one or more parts, such as {@code sales.orders}. */
  record ObjectName(Position position, List<String> parts) {
    public String last() {
      return parts.get(parts.size() - 1);
    }

    @Override
    public String toString() {
      return String.join(".", parts);
    }
  }

  /** Text that could not be read. It is kept so that every fault of a script can be listed. */
  record Invalid(SqlException fault) implements Statement {}

  /** A query whose rows are printed. */
  record RunQuery(Query query) implements Statement {}

  /** {@code EXPLAIN}. */
  record Explain(Statement statement) implements Statement {}

  /** {@code EXPLAIN ANALYZE}. */
  record ExplainAnalyze(Query query) implements Statement {}

  /** An INSERT, or the several of {@code FROM ... INSERT ... INSERT ...}. */
  record Insert(List<InsertBranch> branches) implements Statement {}

  /** One target of an INSERT with the whole query that feeds it. */
  sealed interface InsertBranch {}

  /**
   * {@code INSERT INTO | OVERWRITE table}.
   *
   * @param columns the column list, or none
   */
  record IntoTable(
      ObjectName table,
      boolean overwrite,
      List<PartitionValue> partition,
      boolean ifNotExists,
      List<String> columns,
      boolean byName,
      Query query)
      implements InsertBranch {}

  /** {@code INSERT OVERWRITE [LOCAL] DIRECTORY}. */
  record IntoDirectory(
      Position position, String location, boolean local, TableClauses clauses, Query query)
      implements InsertBranch {}

  /** One entry of {@code PARTITION (...)}. A dynamic column has no value. */
  record PartitionValue(
      Position position, String column, String operator, @Nullable Expression value) {}

  /** {@code LOAD DATA}. */
  record LoadData(
      String path,
      boolean local,
      boolean overwrite,
      ObjectName table,
      List<PartitionValue> partition)
      implements Statement {}

  /** {@code TRUNCATE TABLE}. */
  record Truncate(ObjectName table, List<PartitionValue> partition) implements Statement {}

  /** What a CREATE does when its name is taken. */
  enum IfTaken {
    FAIL,
    SKIP,
    REPLACE
  }

  /** {@code CREATE DATABASE}. */
  record CreateDatabase(
      ObjectName name, IfTaken ifTaken, @Nullable String location, Map<String, String> properties)
      implements Statement {}

  /** {@code ALTER DATABASE ... SET}. */
  record AlterDatabase(ObjectName name, @Nullable String location, Map<String, String> properties)
      implements Statement {}

  /** {@code DROP DATABASE}. */
  record DropDatabase(ObjectName name, boolean ifExists, boolean cascade) implements Statement {}

  /** {@code USE}. */
  record Use(ObjectName database) implements Statement {}

  /** {@code CREATE TABLE}, with columns, {@code LIKE} another, {@code AS} a query, or inferred. */
  record CreateTable(
      ObjectName name,
      IfTaken ifTaken,
      boolean external,
      TableClauses clauses,
      @Nullable ObjectName like,
      @Nullable Query query)
      implements Statement {}

  /**
   * {@code CREATE [TEMPORARY] VIEW ... AS}, and {@code CACHE TABLE ... AS}.
   *
   * @param sql the text of the query
   */
  record CreateView(
      ObjectName name,
      IfTaken ifTaken,
      boolean temporary,
      TableClauses clauses,
      Query query,
      String sql)
      implements Statement {}

  /** {@code CREATE TEMPORARY VIEW ... USING}. */
  record CreateFileView(ObjectName name, IfTaken ifTaken, TableClauses clauses)
      implements Statement {}

  /** {@code DROP TABLE} or {@code DROP VIEW}. */
  record Drop(ObjectName name, boolean view, boolean ifExists) implements Statement {}

  /** {@code ALTER TABLE}, {@code ALTER VIEW} and {@code MSCK REPAIR TABLE}. */
  record Alter(ObjectName name, Alteration alteration) implements Statement {}

  /** {@code CACHE}, {@code UNCACHE} and {@code REFRESH}: the table must exist. */
  record Mention(ObjectName table) implements Statement {}

  /** {@code ANALYZE TABLE}. With {@code NOSCAN} it does not scan. */
  record AnalyzeTable(
      ObjectName table, List<PartitionValue> partition, List<String> columns, boolean scans)
      implements Statement {}

  /** {@code ANALYZE TABLES}. */
  record AnalyzeDatabase(@Nullable ObjectName database, boolean scans) implements Statement {}

  /** A statement that has nothing to do here, such as {@code CLEAR CACHE}. */
  record Skip() implements Statement {}

  /** {@code SET key=value}. A null value is {@code RESET key}. */
  record SetValue(String key, @Nullable String value) implements Statement {}

  /** {@code RESET}. */
  record ResetAll() implements Statement {}

  /** A statement that prints what the catalog or the script holds. */
  record Show(Report report) implements Statement {}
}

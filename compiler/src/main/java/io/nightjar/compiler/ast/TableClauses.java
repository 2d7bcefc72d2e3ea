package io.nightjar.compiler.ast;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.KeyConstraint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a statement says about a table's columns and files.
 *
 * @param format one of {@link FormatSpec}'s names, or null if none was given
 * @param hiveSyntax whether the format was given with {@code STORED AS} or {@code ROW FORMAT}
 * @param options data source options or SerDe properties
 * @param location from {@code LOCATION} or the {@code path} option
 * @param properties the table properties and the comment
 */
public record TableClauses(
    List<DeclaredColumn> columns,
    List<DeclaredColumn> partitionColumns,
    @Nullable String format,
    boolean hiveSyntax,
    Map<String, String> options,
    @Nullable String location,
    Map<String, String> properties,
    List<DeclaredKey> keys) {

  /** A key, as it was written. Only a foreign key refers to a table. */
  public record DeclaredKey(
      Position position,
      KeyConstraint.Kind kind,
      List<String> columns,
      Statement.@Nullable ObjectName referencedTable,
      List<String> referencedColumns) {}

  /**
   * A column in a list of them.
   *
   * @param definition null if no type was written
   */
  public record DeclaredColumn(
      Position position,
      String name,
      @Nullable String comment,
      @Nullable ColumnDefinition definition) {
    /** The definition, where a type is needed. */
    public ColumnDefinition typed() {
      if (definition == null) {
        throw new SqlException(position, "Column `" + name + "` needs a type");
      }
      return definition;
    }
  }
}

package io.nightjar.catalog;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared column.
 *
 * @param length the limit of a CHAR or VARCHAR column, in characters, or 0
 * @param padded whether it is a CHAR, whose values are filled to the length with spaces
 * @param defaultValue the SQL of the value that an insert gives when it leaves the column out
 */
public record ColumnDefinition(
    String name,
    DataType type,
    int length,
    boolean padded,
    boolean notNull,
    @Nullable String defaultValue,
    @Nullable String comment) {
  public static ColumnDefinition of(Field field) {
    return new ColumnDefinition(field.name(), field.type(), 0, false, false, null, null);
  }

  public static List<Field> fields(List<ColumnDefinition> columns) {
    return columns.stream().map(ColumnDefinition::field).toList();
  }

  public Field field() {
    return new Field(name, type);
  }

  /** The type as it was declared. */
  public String typeName() {
    return length == 0 ? type.toString() : (padded ? "CHAR(" : "VARCHAR(") + length + ")";
  }

  public ColumnDefinition withComment(@Nullable String newComment) {
    return new ColumnDefinition(name, type, length, padded, notNull, defaultValue, newComment);
  }
}

package io.nightjar.catalog;

import java.util.List;

/**
 * What a table's definition says of its rows, rightly or not.
 *
 * @param rows how many the whole table has, or 0 if it does not say
 */
public record Declarations(List<KeyConstraint> keys, long rows) {
  public static final Declarations NONE = new Declarations(List.of(), 0);

  private static final String ROWS_PROPERTY = "numRows";

  /** Hive writes -1 or 0 for a count that it does not know. */
  public static Declarations of(TableDefinition table) {
    String rows = table.properties().get(ROWS_PROPERTY);
    return new Declarations(
        table.keys(), rows != null && rows.matches("\\d{1,18}") ? Long.parseLong(rows) : 0);
  }
}

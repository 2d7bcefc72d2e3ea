package io.nightjar.catalog;

import java.util.List;

/**
 * A declared key. Nothing enforces it, so it shapes estimates and never answers.
 *
 * @param referencedTable for a foreign key, {@code database.table}; otherwise empty
 * @param referencedColumns none where a foreign key means that table's primary key
 */
public record KeyConstraint(
    Kind kind, List<String> columns, String referencedTable, List<String> referencedColumns) {
  /** What the key promises. */
  public enum Kind {
    PRIMARY,
    UNIQUE,
    FOREIGN
  }
}

package io.nightjar.compiler.statement;

import io.nightjar.catalog.KeyConstraint;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.TableClauses.DeclaredKey;
import java.util.ArrayList;
import java.util.List;

/** Checks the keys of a new table against its columns. What they refer to need not exist yet. */
final class DeclaredKeys {
  private DeclaredKeys() {}

  static TableDefinition added(TableDefinition table, List<DeclaredKey> declared, Lookup lookup) {
    List<String> names = Columns.names(table.allColumns());
    List<KeyConstraint> keys = new ArrayList<>();
    for (DeclaredKey key : declared) {
      Columns.requireDistinct(key.columns(), key.position());
      if (!key.referencedColumns().isEmpty()
          && key.referencedColumns().size() != key.columns().size()) {
        throw new SqlException(
            key.position(), "A foreign key must refer to as many columns as it has");
      } else if (key.kind() == KeyConstraint.Kind.PRIMARY
          && keys.stream().anyMatch(other -> other.kind() == key.kind())) {
        throw new SqlException(
            key.position(),
            "A table has one primary key at most. For several columns, write PRIMARY KEY (a, b)");
      }
      keys.add(
          new KeyConstraint(
              key.kind(),
              key.columns().stream()
                  .map(
                      column -> names.get(Columns.require(names, column, "column", key.position())))
                  .toList(),
              key.referencedTable() == null ? "" : lookup.key(key.referencedTable()).toString(),
              key.referencedColumns()));
    }
    return table.withKeys(keys);
  }
}

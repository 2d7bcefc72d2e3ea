package io.nightjar.compiler.cost;

import io.nightjar.catalog.KeyConstraint;
import io.nightjar.catalog.TableSnapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** What declared keys say about the size of a join. */
public final class Keys {
  private Keys() {}

  /** A column's place in a key of its table, which has so many rows. */
  record Role(String table, double rows, KeyConstraint key, int position) {
    boolean isUnique() {
      return key.kind() != KeyConstraint.Kind.FOREIGN;
    }

    boolean refersTo(Role other) {
      if (!other.isUnique() || !key.referencedTable().equals(other.table)) {
        return false;
      }
      return key.referencedColumns().isEmpty()
          ? other.key.kind() == KeyConstraint.Kind.PRIMARY && other.position == position
          : key.referencedColumns()
              .get(position)
              .equalsIgnoreCase(other.key.columns().get(other.position));
    }
  }

  /** A table's column with its roles. One that is a key by itself has a value for each row. */
  static Estimate.Column declare(TableSnapshot table, String name, Estimate.Column column) {
    List<Role> roles = new ArrayList<>();
    boolean unique = false;
    for (KeyConstraint key : table.declarations().keys()) {
      if (key.columns().contains(name)) {
        Role role = new Role(table.name(), column.tableRows(), key, key.columns().indexOf(name));
        roles.add(role);
        unique |= role.isUnique() && key.columns().size() == 1;
      }
    }
    return (unique ? column.withDistinct(column.tableRows()) : column).withRoles(roles);
  }

  /**
   * A column that is joined to others. A foreign key has no more values than its target has rows.
   */
  public static Estimate.Column facing(Estimate.Column column, Collection<Estimate.Column> others) {
    Estimate.Column bounded = column;
    for (Role own : column.roles()) {
      for (Estimate.Column other : others) {
        for (Role target : other.roles()) {
          bounded = own.refersTo(target) ? bounded.atMost(target.rows()) : bounded;
        }
      }
    }
    return bounded;
  }

  /** The rows of the largest table of which some columns hold a whole unique key, or 1. */
  static double rowsToldApart(List<Estimate.Column> columns) {
    List<Role> roles = new ArrayList<>();
    for (Estimate.Column column : columns) {
      roles.addAll(column.roles());
    }
    double rows = 1;
    for (Role role : roles) {
      if (role.isUnique()
          && IntStream.range(0, role.key().columns().size())
              .allMatch(
                  position ->
                      roles.contains(new Role(role.table(), role.rows(), role.key(), position)))) {
        rows = Math.max(rows, role.rows());
      }
    }
    return rows;
  }
}

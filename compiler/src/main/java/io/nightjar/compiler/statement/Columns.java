package io.nightjar.compiler.statement;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds columns by name, ignoring case. */
final class Columns {
  private Columns() {}

  /** The position of a name, or -1. */
  static int indexOf(List<String> names, String name) {
    for (int index = 0; index < names.size(); index++) {
      if (names.get(index).equalsIgnoreCase(name)) {
        return index;
      }
    }
    return -1;
  }

  /** The position of a name that must be there. The kind is such as "partition column". */
  static int require(List<String> names, String name, String kind, Position position) {
    int index = indexOf(names, name);
    if (index < 0) {
      throw new SqlException(
          position, "Unknown " + kind + " `" + name + "`" + Suggestions.didYouMean(name, names));
    }
    return index;
  }

  static List<String> names(List<ColumnDefinition> columns) {
    return columns.stream().map(ColumnDefinition::name).toList();
  }

  static Optional<String> repeated(List<String> names) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    return names.stream().filter(name -> !seen.add(name)).findFirst();
  }

  static void requireDistinct(List<String> names, Position position) {
    Optional<String> repeated = repeated(names);
    if (repeated.isPresent()) {
      throw new SqlException(position, "The column name `" + repeated.get() + "` is used twice");
    }
  }
}

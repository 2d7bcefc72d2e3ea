package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import java.util.ArrayList;
import java.util.List;

/** A bound relation: how to compute it, and the names of its columns. */
record Rows(Plan plan, List<Attribute> attributes) {
  /** The columns that {@code *} stands for. */
  List<Attribute> visible() {
    return attributes.stream().filter(attribute -> !attribute.qualifiedOnly()).toList();
  }

  Rows withPlan(Plan other) {
    return new Rows(other, attributes);
  }

  /** The same columns under a table's name and, unless the list is empty, under new names. */
  Rows named(Position position, List<String> qualifier, List<String> columnNames) {
    List<Attribute> visible = visible();
    if (!columnNames.isEmpty() && columnNames.size() != visible.size()) {
      throw new SqlException(
          position,
          "%d column names are given for %d columns: give one name for each"
              .formatted(columnNames.size(), visible.size()));
    }
    List<Attribute> named = new ArrayList<>();
    for (int i = 0; i < visible.size(); i++) {
      String name = columnNames.isEmpty() ? visible.get(i).name() : columnNames.get(i);
      named.add(new Attribute(qualifier, name, visible.get(i).column(), false));
    }
    return new Rows(plan, named);
  }

  /** A plan of just the visible columns, in order. */
  Plan exact() {
    return plan.select(Attribute.columns(visible()));
  }
}

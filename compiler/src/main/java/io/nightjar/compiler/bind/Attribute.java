package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.List;

/**
 * A column as a query can name it.
 *
 * @param qualifier the name of its table, any ending of which may be written before it
 * @param qualifiedOnly whether USING has merged it into a column that its bare name now means
 */
record Attribute(List<String> qualifier, String name, Expr.Column column, boolean qualifiedOnly) {
  static Attribute of(String name, Expr.Column column) {
    return new Attribute(List.of(), name, column, false);
  }

  static List<Expr.Column> columns(List<Attribute> attributes) {
    return attributes.stream().map(Attribute::column).toList();
  }

  Attribute withColumn(Expr.Column other) {
    return new Attribute(qualifier, name, other, qualifiedOnly);
  }

  Attribute merged() {
    return new Attribute(qualifier, name, column, true);
  }

  DataType type() {
    return column.type();
  }

  boolean answersTo(List<String> written) {
    int skipped = qualifier.size() - written.size();
    if (written.isEmpty() || skipped < 0) {
      return written.isEmpty() && !qualifiedOnly;
    }
    for (int i = 0; i < written.size(); i++) {
      if (!written.get(i).equalsIgnoreCase(qualifier.get(skipped + i))) {
        return false;
      }
    }
    return true;
  }

  /** The name after that of its table, if it has one. */
  String qualifiedName() {
    return qualifier.isEmpty() ? name : qualifier.get(qualifier.size() - 1) + "." + name;
  }
}

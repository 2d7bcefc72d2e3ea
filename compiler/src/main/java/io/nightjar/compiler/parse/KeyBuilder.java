package io.nightjar.compiler.parse;

import io.nightjar.catalog.KeyConstraint;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.TableClauses.DeclaredKey;
import io.nightjar.compiler.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the keys that a list of columns declares, beside a column or on their own. */
final class KeyBuilder {
  private KeyBuilder() {}

  static List<DeclaredKey> keys(TreeReader reader, SqlParser.@Nullable TableElementsContext node) {
    if (node == null) {
      return List.of();
    }
    List<DeclaredKey> keys = new ArrayList<>();
    for (SqlParser.TableElementContext element : node.tableElement()) {
      SqlParser.TableConstraintContext constraint = element.tableConstraint();
      if (constraint != null) {
        keys.add(
            key(
                reader,
                reader.position(constraint),
                constraint.PRIMARY() != null,
                TreeReader.words(constraint.identifierList()),
                constraint.keyTarget()));
        continue;
      }
      for (SqlParser.ColumnOptionContext option : element.columnDefinition().columnOption()) {
        SqlParser.ColumnConstraintContext own = option.columnConstraint();
        if (own != null) {
          keys.add(
              key(
                  reader,
                  reader.position(own),
                  own.PRIMARY() != null,
                  List.of(TreeReader.word(element.columnDefinition().identifier())),
                  own.keyTarget()));
        }
      }
    }
    return keys;
  }

  private static DeclaredKey key(
      TreeReader reader,
      Position position,
      boolean primary,
      List<String> columns,
      SqlParser.@Nullable KeyTargetContext target) {
    return target == null
        ? new DeclaredKey(
            position,
            primary ? KeyConstraint.Kind.PRIMARY : KeyConstraint.Kind.UNIQUE,
            columns,
            null,
            List.of())
        : new DeclaredKey(
            position,
            KeyConstraint.Kind.FOREIGN,
            columns,
            new Statement.ObjectName(
                reader.position(target.qualifiedName()), TreeReader.words(target.qualifiedName())),
            TreeReader.words(target.identifierList()));
  }
}

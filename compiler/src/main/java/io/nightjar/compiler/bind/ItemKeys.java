package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.Optional;

/** The keys of GROUP BY and ORDER BY that stand for select items. */
final class ItemKeys {
  private ItemKeys() {}

  /** Whether the keys are just the word ALL, and no column has that name. */
  static boolean isAll(List<Expression> keys, List<Scope> scopes) {
    return keys.size() == 1
        && keys.get(0) instanceof Expression.Name name
        && String.join(".", name.parts()).equalsIgnoreCase("all")
        && scopes.stream().noneMatch(scope -> scope.has("all"));
  }

  /** The select item that a key of GROUP BY or ORDER BY names by its number, if it does. */
  static <T> Optional<T> ordinal(Expression key, List<T> items) {
    if (!(key instanceof Expression.Constant constant
        && constant.value().type().equals(DataType.INT)
        && constant.value().value() instanceof Long number)) {
      return Optional.empty();
    }
    if (number < 1 || number > items.size()) {
      throw new SqlException(
          key.position(),
          "There is no select item %d: they are numbered from 1 to %d"
              .formatted(number, items.size()));
    }
    return Optional.of(items.get(number.intValue() - 1));
  }
}

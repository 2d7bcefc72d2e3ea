package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Numbers the values of one statement.
 *
 * <p>While a query is bound, an {@link Expr.Column} holds such a number, which means the same value
 * wherever it is used. {@link Lowering} turns the numbers into positions.
 */
final class Symbols {
  private final IdentityHashMap<Expr.Column, Expression> mentions = new IdentityHashMap<>();
  private final Map<Expr.Column, Subquery> subqueries = new HashMap<>();
  private final Map<Expr.Column, Integer> charLengths = new HashMap<>();
  private int count;

  Expr.Column fresh(DataType type) {
    return new Expr.Column(nextNumber(), type);
  }

  int nextNumber() {
    return count++;
  }

  /** A new column that will hold this value, and so is a CHAR if it is. */
  Expr.Column copyOf(Expr value) {
    Expr.Column copy = fresh(value.type());
    if (charLength(value) > 0) {
      setCharLength(copy, charLength(value));
    }
    return copy;
  }

  void setCharLength(Expr.Column column, int length) {
    charLengths.put(column, length);
  }

  /** The length of a CHAR column, or 0 for any other value. */
  int charLength(Expr value) {
    return value instanceof Expr.Column column ? charLengths.getOrDefault(column, 0) : 0;
  }

  /** An equal column that remembers where it was written, for an error found later. */
  Expr.Column mention(Expr.Column column, Expression written) {
    Expr.Column copy = new Expr.Column(column.index(), column.type());
    mentions.put(copy, written);
    return copy;
  }

  Optional<Expression> mentionOf(Expr.Column column) {
    return Optional.ofNullable(mentions.get(column));
  }

  /** The value that stands for a subquery in expressions. */
  Expr.Column register(Subquery subquery, DataType type) {
    Expr.Column handle = fresh(type);
    subqueries.put(handle, subquery);
    return handle;
  }

  boolean isSubquery(Expr.Column column) {
    return subqueries.containsKey(column);
  }

  Subquery subquery(Expr handle) {
    return Objects.requireNonNull(subqueries.get((Expr.Column) handle));
  }
}

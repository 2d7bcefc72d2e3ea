package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Searches and rewrites bound expressions. */
final class Trees {
  private static final Set<String> COMMUTATIVE =
      Set.of(
          "+",
          "*",
          "&",
          "|",
          "^",
          Forms.EQUAL,
          Forms.NOT_EQUAL,
          Forms.NULL_SAFE_EQUAL,
          Forms.AND,
          Forms.OR);

  private Trees() {}

  /** Whether the value has more than so many parts. It counts no further than that. */
  static boolean isLargerThan(Expr value, int parts) {
    AtomicInteger seen = new AtomicInteger();
    return Exprs.anyMatch(value, part -> seen.incrementAndGet() > parts);
  }

  /** Every use of a column, from left to right. */
  static List<Expr.Column> columns(Collection<? extends Expr> values) {
    List<Expr.Column> columns = new ArrayList<>();
    for (Expr value : values) {
      Exprs.walk(
          value,
          part -> {
            if (part instanceof Expr.Column column) {
              columns.add(column);
            }
          });
    }
    return columns;
  }

  /**
   * Replaces the largest parts that are keys of the map. Constants stay, because a function may
   * need its argument to be one.
   */
  static Expr replace(Expr value, Map<Expr, ? extends Expr> replacements) {
    Optional<Expr> same =
        Exprs.isConstant(value) ? Optional.empty() : find(value, replacements.keySet());
    return same.isPresent()
        ? Objects.requireNonNull(replacements.get(same.get()))
        : Exprs.mapChildren(
            withStartNested(value, replacements.keySet()), child -> replace(child, replacements));
  }

  /** Turns {@code a AND b AND c} into {@code (a AND b) AND c}, if a candidate is that start. */
  private static Expr withStartNested(Expr value, Collection<Expr> candidates) {
    if (!(value instanceof Expr.Call chain)
        || !Set.of(Forms.AND, Forms.OR).contains(chain.function())) {
      return value;
    }
    List<Expr> terms = chain.arguments();
    Expr nested = value;
    int longest = 1;
    for (Expr candidate : candidates) {
      int length = candidate instanceof Expr.Call call ? call.arguments().size() : 0;
      if (length > longest
          && length < terms.size()
          && equivalent(
              new Expr.Call(chain.function(), terms.subList(0, length), chain.type()), candidate)) {
        longest = length;
        List<Expr> rest = terms.subList(length, terms.size());
        nested =
            new Expr.Call(chain.function(), Lists.concat(List.of(candidate), rest), chain.type());
      }
    }
    return nested;
  }

  /** The candidate that differs from the value at most as {@code a + b} does from {@code b + a}. */
  static Optional<Expr> find(Expr value, Collection<Expr> candidates) {
    if (candidates.contains(value)) {
      return Optional.of(value);
    }
    return value instanceof Expr.Call
        ? candidates.stream().filter(candidate -> equivalent(value, candidate)).findFirst()
        : Optional.empty();
  }

  private static boolean equivalent(Expr first, Expr second) {
    if (!(first instanceof Expr.Call left && second instanceof Expr.Call right)) {
      return first.equals(second);
    }
    List<Expr> ours = left.arguments();
    List<Expr> theirs = right.arguments();
    if (!left.function().equals(right.function())
        || !left.type().equals(right.type())
        || ours.size() != theirs.size()) {
      return false;
    }
    return IntStream.range(0, ours.size()).allMatch(i -> equivalent(ours.get(i), theirs.get(i)))
        || (COMMUTATIVE.contains(left.function())
            && ours.size() == 2
            && equivalent(ours.get(0), theirs.get(1))
            && equivalent(ours.get(1), theirs.get(0)));
  }
}

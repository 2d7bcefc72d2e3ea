package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.GroupBy;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A bound GROUP BY clause.
 *
 * @param keys without repeats, in the order of the bits of {@code grouping_id()}
 * @param sets the keys of each grouping; none for a plain GROUP BY
 */
record GroupingSets(List<Expr> keys, List<Set<Expr>> sets) {
  private static final int MAX_SETS = 4096;

  static GroupingSets plain(List<? extends Expr> keys) {
    return new GroupingSets(List.copyOf(new LinkedHashSet<Expr>(keys)), List.of());
  }

  static GroupingSets bind(GroupBy groupBy, Function<Expression, Expr> binder) {
    Set<Expr> keys = new LinkedHashSet<>(Lists.map(groupBy.declared(), binder));
    Expansion expansion =
        new Expansion(
            groupBy.position(),
            written -> {
              Expr bound = binder.apply(written);
              Expr key = Trees.find(bound, keys).orElse(bound);
              if (keys.add(key) && !groupBy.declared().isEmpty()) {
                throw new SqlException(
                    written.position(), "This key of GROUPING SETS is not in GROUP BY");
              }
              return key;
            });
    List<Set<Expr>> sets = List.of(Set.of());
    for (GroupBy.Element element : groupBy.elements()) {
      sets = expansion.product(sets, expansion.of(element));
    }
    if (groupBy.elements().stream().allMatch(GroupBy.Keys.class::isInstance)) {
      return plain(List.copyOf(keys));
    }
    if (keys.size() > Long.SIZE) {
      throw new SqlException(
          groupBy.position(), "Grouping sets can have at most " + Long.SIZE + " keys");
    }
    return new GroupingSets(List.copyOf(keys), sets);
  }

  /** One bit for each of these keys, the last lowest, which is set if the grouping lacks it. */
  static long absent(List<Expr> keys, Set<Expr> set) {
    long bits = 0;
    for (Expr key : keys) {
      bits = (bits << 1) | (set.contains(key) ? 0 : 1);
    }
    return bits;
  }

  private record Expansion(Position position, Function<Expression, Expr> binder) {
    List<Set<Expr>> of(GroupBy.Element element) {
      List<Set<Expr>> sets = new ArrayList<>();
      if (element instanceof GroupBy.Keys keys) {
        sets.add(set(keys));
      } else if (element instanceof GroupBy.Rollup rollup) {
        sets.add(Set.of());
        rollup.groups().forEach(group -> sets.add(0, union(sets.get(0), set(group))));
      } else if (element instanceof GroupBy.Cube cube) {
        List<Set<Expr>> subsets = List.of(Set.of());
        for (GroupBy.Keys group : cube.groups()) {
          subsets = product(subsets, List.of(set(group), Set.of()));
        }
        return subsets;
      } else {
        ((GroupBy.GroupingSets) element).elements().forEach(inner -> sets.addAll(of(inner)));
      }
      return sets;
    }

    List<Set<Expr>> product(List<Set<Expr>> left, List<Set<Expr>> right) {
      if ((long) left.size() * right.size() > MAX_SETS) {
        throw new SqlException(
            position, "GROUP BY can have at most " + MAX_SETS + " grouping sets");
      }
      List<Set<Expr>> sets = new ArrayList<>();
      left.forEach(first -> right.forEach(second -> sets.add(union(first, second))));
      return sets;
    }

    private Set<Expr> set(GroupBy.Keys keys) {
      return new HashSet<>(Lists.map(keys.keys(), binder));
    }

    private static Set<Expr> union(Set<Expr> first, Set<Expr> second) {
      Set<Expr> union = new HashSet<>(first);
      union.addAll(second);
      return union;
    }
  }
}

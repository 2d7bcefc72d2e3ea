package io.nightjar.runtime.expr;

import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks, takes apart and rebuilds expressions. */
public final class Exprs {
  private Exprs() {}

  public static List<Expr> children(Expr expr) {
    if (expr instanceof Expr.Call call) {
      return call.arguments();
    }
    return expr instanceof Expr.Lambda lambda ? List.of(lambda.body()) : List.of();
  }

  /** Visits an expression and then everything in it. */
  public static void walk(Expr expr, Consumer<Expr> visitor) {
    visitor.accept(expr);
    for (Expr child : children(expr)) {
      walk(child, visitor);
    }
  }

  public static boolean anyMatch(Expr expr, Predicate<Expr> test) {
    if (test.test(expr)) {
      return true;
    }
    for (Expr child : children(expr)) {
      if (anyMatch(child, test)) {
        return true;
      }
    }
    return false;
  }

  /** The expression with each direct child replaced. */
  public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
    if (expr instanceof Expr.Call call) {
      List<Expr> arguments = new ArrayList<>(call.arguments());
      arguments.replaceAll(change);
      return new Expr.Call(call.function(), arguments, call.type());
    }
    return expr instanceof Expr.Lambda lambda
        ? new Expr.Lambda(lambda.parameters(), change.apply(lambda.body()))
        : expr;
  }

  /** Rebuilds an expression from the leaves up. */
  public static Expr transform(Expr expr, UnaryOperator<Expr> change) {
    return change.apply(mapChildren(expr, child -> transform(child, change)));
  }

  /** The indexes of the input columns that an expression reads. */
  public static BitSet columns(Expr expr) {
    BitSet used = new BitSet();
    walk(
        expr,
        part -> {
          if (part instanceof Expr.Column column) {
            used.set(column.index());
          }
        });
    return used;
  }

  public static Expr remap(Expr expr, IntUnaryOperator newIndex) {
    return transform(
        expr,
        part ->
            part instanceof Expr.Column column
                ? new Expr.Column(newIndex.applyAsInt(column.index()), column.type())
                : part);
  }

  public static boolean isCall(Expr expr, String function) {
    return expr instanceof Expr.Call call && call.function().equals(function);
  }

  /** The conditions that must all hold, in order; none for TRUE. */
  public static List<Expr> conjuncts(Expr condition) {
    if (!isCall(condition, Forms.AND)) {
      return condition.equals(Expr.Literal.TRUE) ? List.of() : List.of(condition);
    }
    List<Expr> conjuncts = new ArrayList<>();
    for (Expr child : children(condition)) {
      conjuncts.addAll(conjuncts(child));
    }
    return conjuncts;
  }

  /** The conjunction of any number of conditions. */
  public static Expr and(List<Expr> conditions) {
    if (conditions.size() < 2) {
      return conditions.isEmpty() ? Expr.Literal.TRUE : conditions.get(0);
    }
    return new Expr.Call(Forms.AND, conditions, DataType.BOOLEAN);
  }

  public static List<DataType> types(List<? extends Expr> exprs) {
    List<DataType> types = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      types.add(expr.type());
    }
    return types;
  }

  /** Whether equal rows always give equal values. */
  public static boolean isDeterministic(Expr expr) {
    return !anyMatch(
        expr,
        part -> part instanceof Expr.Call call && !Functions.isDeterministic(call.function()));
  }

  /** Whether an expression has one value for all rows, so that it can be folded. */
  public static boolean isConstant(Expr expr) {
    return isClosed(expr, Set.of());
  }

  private static boolean isClosed(Expr expr, Set<Integer> bound) {
    if (expr instanceof Expr.Parameter parameter) {
      return bound.contains(parameter.id());
    }
    if (expr instanceof Expr.Lambda lambda) {
      Set<Integer> inner = new HashSet<>(bound);
      lambda.parameters().forEach(parameter -> inner.add(parameter.id()));
      return isClosed(lambda.body(), inner);
    }
    if (expr instanceof Expr.Call call) {
      for (Expr argument : call.arguments()) {
        if (!isClosed(argument, bound)) {
          return false;
        }
      }
      return Functions.isDeterministic(call.function());
    }
    return expr instanceof Expr.Literal;
  }
}

package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.operator.aggregate.BoundAggregate;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * The functions that exist only over a window. Aggregates, {@code first_value} and {@code
 * last_value} among them, are resolved by {@link Aggregates}.
 */
public final class WindowFunctions {
  private static final Set<String> OFFSET_NAMES = Set.of("lag", "lead", "nth_value");

  private WindowFunctions() {}

  public static Set<String> names() {
    return new TreeSet<>(
        List.of(
            "cume_dist",
            "dense_rank",
            "lag",
            "lead",
            "nth_value",
            "ntile",
            "percent_rank",
            "rank",
            "row_number"));
  }

  /** Resolves a call without IGNORE NULLS. */
  public static BoundAggregate resolve(String name, List<Expr> arguments, Session session) {
    return resolve(name, arguments, false, session);
  }

  /** Resolves a call of one of the {@link #names}, with the arguments as the user wrote them. */
  public static BoundAggregate resolve(
      String name, List<Expr> arguments, boolean ignoreNulls, Session session) {
    if (ignoreNulls && !OFFSET_NAMES.contains(name)) {
      throw new UserException(name + " does not take IGNORE NULLS; remove it");
    }
    Call call = new Call(name, arguments, ignoreNulls, session);
    return switch (name) {
      case "row_number" -> call.expect(0, 0).bind(List.of(), 1, DataType.INT);
      // Hive lets these repeat the window's order as arguments, which mean nothing.
      case "rank", "dense_rank" -> call.bind(List.of(), 1, DataType.INT);
      case "percent_rank" -> call.bind(List.of(), 1, DataType.DOUBLE);
      case "cume_dist" -> call.expect(0, 0).bind(List.of(), 1, DataType.DOUBLE);
      case "ntile" -> call.expect(0, 1).bind(List.of(), call.count(0, 1), DataType.INT);
      case "nth_value" ->
          call.expect(2, 2)
              .bind(arguments.subList(0, 1), call.count(1, 1), arguments.get(0).type());
      case "lag", "lead" -> call.expect(1, 3).bindWithDefault();
      default -> throw new IllegalArgumentException("not a window function: " + name);
    };
  }

  /**
   * The offset of {@code lag}, {@code lead} or {@code nth_value}, or the buckets of {@code ntile}.
   */
  static long count(AggregateFunction function) {
    return (Long) Objects.requireNonNull(function.options().get(0).value());
  }

  static boolean ignoresNulls(AggregateFunction function) {
    return function.options().get(1).equals(Expr.Literal.TRUE);
  }

  private record Call(String name, List<Expr> arguments, boolean ignoreNulls, Session session) {
    Call expect(int least, int most) {
      if (arguments.size() < least || arguments.size() > most) {
        throw new UserException(
            "%s takes %s arguments, not %d"
                .formatted(name, least == most ? least : least + " to " + most, arguments.size()));
      }
      return this;
    }

    /** A constant whole number, which is 1 if it is left out. */
    long count(int index, long least) {
      if (index >= arguments.size()) {
        return 1;
      }
      Expr argument = arguments.get(index);
      if (argument.type().isIntegral()
          && Exprs.isConstant(argument)
          && Evaluators.fold(argument, session).value() instanceof Long number
          && number >= least
          && number <= Integer.MAX_VALUE) {
        return number;
      }
      throw new UserException(
          "argument %d of %s must be a constant integer from %d to %d"
              .formatted(index + 1, name, least, Integer.MAX_VALUE));
    }

    BoundAggregate bindWithDefault() {
      Expr value = arguments.get(0);
      long offset = count(1, Integer.MIN_VALUE);
      if (arguments.size() < 3 || arguments.get(2).type().equals(DataType.NULL)) {
        return bind(List.of(value), offset, value.type());
      }
      Expr fallback = arguments.get(2);
      DataType type = value.type().equals(DataType.NULL) ? fallback.type() : value.type();
      return bind(
          List.of(Casts.explicit(value, type, session), Casts.explicit(fallback, type, session)),
          offset,
          type);
    }

    BoundAggregate bind(List<Expr> columns, long count, DataType resultType) {
      List<Expr.Literal> options =
          List.of(
              Expr.Literal.ofBigint(count), ignoreNulls ? Expr.Literal.TRUE : Expr.Literal.FALSE);
      List<DataType> types = columns.stream().map(Expr::type).toList();
      return new BoundAggregate(
          new AggregateFunction(name, types, options, List.of(), resultType), List.copyOf(columns));
    }
  }
}

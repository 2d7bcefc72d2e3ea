package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.Collections;
import java.util.List;

/**
 * {@code day + make_interval(years, months, weeks, days, hours, minutes, seconds)}. No type holds
 * both months and days, so it goes in steps, in Spark's order: months, days, then time.
 */
final class CalendarShift {
  static final String FUNCTION = "make_interval";

  private static final int AMOUNTS = 7;

  private CalendarShift() {}

  static boolean isShift(Expression.Binary binary) {
    return switch (binary.operator()) {
      case "+" -> isInterval(binary.left()) || isInterval(binary.right());
      case "-" -> isInterval(binary.right());
      default -> false;
    };
  }

  static Expr bind(ExpressionBinder binder, Expression.Binary shift) {
    Context context = binder.context();
    Position at = shift.position();
    boolean baseFirst = isInterval(shift.right());
    Expr base = binder.bind(baseFirst ? shift.left() : shift.right());
    List<Expr> amounts =
        amounts(binder, (Expression.FunctionCall) (baseFirst ? shift.right() : shift.left()));
    Expr months = context.call(at, "make_ym_interval", amounts.subList(0, 2));
    Expr daysOfWeeks = context.call(at, "*", amounts.get(2), Expr.Literal.ofInt(7));
    Expr days = context.call(at, "+", daysOfWeeks, amounts.get(3));
    Expr time =
        context.call(
            at,
            "make_dt_interval",
            Lists.concat(List.of(Expr.Literal.ofInt(0)), amounts.subList(4, AMOUNTS)));
    // A date moves on a clock without zones, where every day has a midnight.
    Expr start =
        switch (base.type().kind()) {
          case DATE -> context.cast(at, base, DataType.TIMESTAMP_NTZ);
          case STRING -> context.cast(at, base, DataType.TIMESTAMP);
          default -> base;
        };
    Expr moved = context.call(at, shift.operator(), start, months);
    moved = context.call(at, shift.operator(), moved, context.call(at, "make_dt_interval", days));
    moved =
        moved.type().equals(DataType.TIMESTAMP)
            ? afterElapsed(context, shift, moved, time)
            : context.call(at, shift.operator(), moved, time);
    return context.cast(at, moved, base.type());
  }

  /** Here 24 hours are not a day when the clocks change, as they are in other intervals. */
  private static Expr afterElapsed(
      Context context, Expression.Binary shift, Expr instant, Expr time) {
    Position at = shift.position();
    Expr seconds = context.cast(at, time, DataType.decimal(19, 6));
    Expr micros = context.call(at, "*", seconds, Expr.Literal.ofInt(1_000_000));
    Expr sum =
        context.call(
            at,
            shift.operator(),
            context.call(at, "unix_micros", instant),
            context.cast(at, micros, DataType.BIGINT));
    return context.call(at, "timestamp_micros", sum);
  }

  private static List<Expr> amounts(ExpressionBinder binder, Expression.FunctionCall interval) {
    List<Expr> given = Lists.map(interval.arguments(), binder::bind);
    if (given.size() > AMOUNTS) {
      throw new SqlException(
          interval.position(),
          FUNCTION + " takes at most years, months, weeks, days, hours, minutes and seconds");
    }
    return Lists.concat(given, Collections.nCopies(AMOUNTS - given.size(), Expr.Literal.ofInt(0)));
  }

  private static boolean isInterval(Expression operand) {
    return operand instanceof Expression.FunctionCall call && call.name().equals(FUNCTION);
  }
}

package io.nightjar.runtime.function.operator;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.value.Dates;
import io.nightjar.runtime.value.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, timestamps and intervals. Days and months follow the wall clock. */
public final class DateArithmetic {
  private static final DataType DAYS = DataType.interval("DAY", "DAY");

  private DateArithmetic() {}

  /** Resolves an operator with an operand that is no number; null if there is no such operation. */
  static @Nullable Expr resolve(Invocation call, String operator) {
    Expr left = call.argument(0);
    Expr right = call.argument(1);
    return switch (operator) {
      case "+" ->
          Coercions.isDateTime(right.type())
                  || (left.type().isInterval() && right.type().kind() == Kind.STRING)
              ? shift(call, right, left)
              : shift(call, left, right);
      case "-" -> {
        Expr shifted = shift(call, left, right);
        yield shifted == null ? difference(call) : shifted;
      }
      case "*" -> right.type().isInterval() ? scale(call, right, left) : scale(call, left, right);
      case "/" ->
          right.type().isInterval() ? ratio(call, DataType.DOUBLE) : scale(call, left, right);
      case "div" -> ratio(call, DataType.BIGINT);
      default -> null;
    };
  }

  private static @Nullable Expr shift(Invocation call, Expr base, Expr amount) {
    DataType from = base.type();
    DataType by = amount.type();
    if (from.isInterval() || (from.kind() == Kind.NULL && by.isInterval())) {
      DataType common = Coercions.wider(from, by, true);
      return common == null
          ? null
          : call.returning(common, call.cast(base, common), call.cast(amount, common));
    }
    boolean subtracts = call.name().equals("-") || call.name().equals("try_subtract");
    if (by.kind() == Kind.NULL && !subtracts) {
      return shift(call, base, call.cast(amount, DataType.DAY_TIME_INTERVAL));
    }
    if (from.kind() == Kind.DATE && by.isIntegral()) {
      return call.returning(from, base, call.cast(amount, DataType.INT));
    }
    if (from.kind() == Kind.STRING && by.kind() == Kind.DAY_TIME_INTERVAL) {
      return call.cast(
          call.returning(DataType.TIMESTAMP, call.cast(base, DataType.TIMESTAMP), amount), from);
    }
    if (!Coercions.isDateTime(from) || !by.isInterval()) {
      return null;
    }
    DataType type =
        from.kind() == Kind.DATE && by.kind() == Kind.DAY_TIME_INTERVAL && !by.equals(DAYS)
            ? DataType.TIMESTAMP
            : from;
    return call.returning(type, call.cast(base, type), amount);
  }

  private static @Nullable Expr difference(Invocation call) {
    DataType common = Coercions.wider(call.type(0), call.type(1), true);
    if (common == null || !Coercions.isDateTime(common)) {
      return null;
    }
    return call.returning(
        common.kind() == Kind.DATE ? DAYS : DataType.DAY_TIME_INTERVAL,
        call.cast(call.argument(0), common),
        call.cast(call.argument(1), common));
  }

  private static @Nullable Expr scale(Invocation call, Expr interval, Expr factor) {
    if (!interval.type().isInterval() || !Arithmetic.isNumberLike(factor.type())) {
      return null;
    }
    DataType type =
        interval.type().kind() == Kind.DAY_TIME_INTERVAL
            ? DataType.DAY_TIME_INTERVAL
            : DataType.YEAR_MONTH_INTERVAL;
    return call.returning(
        type, interval, factor.type().isNumeric() ? factor : call.cast(factor, DataType.DOUBLE));
  }

  private static @Nullable Expr ratio(Invocation call, DataType type) {
    return call.type(0).isInterval() && call.type(0).kind() == call.type(1).kind()
        ? call.returning(type)
        : null;
  }

  @Define(
      value = {"+(date, interval)", "+(timestamp, interval)"},
      internal = true)
  static long plus(CallSite site, long base, long amount) {
    boolean months = site.type(1).kind() == Kind.YEAR_MONTH_INTERVAL;
    if (site.type().kind() == Kind.DATE) {
      return site.narrow(months ? Dates.plusMonths(base, amount) : base + amount / Timestamps.DAY);
    }
    ZoneId zone = site.clockZone();
    return months ? Timestamps.plusMonths(base, amount, zone) : Timestamps.plus(base, amount, zone);
  }

  @Define(
      value = {"-(date, interval)", "-(timestamp, interval)"},
      internal = true)
  static long minus(CallSite site, long base, long amount) {
    return plus(site, base, Math.negateExact(amount));
  }

  @Define(value = "-(date, date)", internal = true)
  static long daysBetween(long end, long start) {
    return Math.multiplyExact(end - start, Timestamps.DAY);
  }

  @Define(value = "-(timestamp, timestamp)", internal = true)
  static long timeBetween(CallSite site, long end, long start) {
    return Math.subtractExact(
        Timestamps.toLocal(end, site.clockZone()), Timestamps.toLocal(start, site.clockZone()));
  }

  @Define(value = "*(interval, decimal)", internal = true)
  static long timesDecimal(CallSite site, long interval, BigDecimal factor) {
    return rounded(site, factor.multiply(BigDecimal.valueOf(interval)));
  }

  @Define(value = "*(interval, floating)", internal = true)
  static long timesDouble(CallSite site, long interval, double factor) {
    return rounded(site, (double) interval * factor);
  }

  @Define(
      value = {"/(interval, integral)", "/(interval, decimal)"},
      internal = true)
  static long overExact(CallSite site, long interval, BigDecimal divisor) {
    return rounded(
        site,
        BigDecimal.valueOf(interval)
            .divide(DecimalArithmetic.nonZero(divisor), 0, RoundingMode.HALF_UP));
  }

  @Define(value = "/(interval, floating)", internal = true)
  static long overDouble(CallSite site, long interval, double divisor) {
    return rounded(site, (double) interval / Arithmetic.nonZero(divisor));
  }

  @Define(value = "/(interval, interval)", internal = true)
  static double overInterval(long interval, long divisor) {
    return (double) interval / (double) Arithmetic.nonZero(divisor);
  }

  private static long rounded(CallSite site, double amount) {
    if (!Double.isFinite(amount)) {
      throw BadValue.overflow();
    }
    return rounded(site, new BigDecimal(amount));
  }

  private static long rounded(CallSite site, BigDecimal amount) {
    return site.narrow(amount.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }
}

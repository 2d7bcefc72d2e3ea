package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the values of constants that the parser cannot work out alone. */
final class Constants {
  static final Expr.Literal NULL = new Expr.Literal(null, DataType.NULL);

  private static final Pattern AMOUNT_AND_UNIT =
      Pattern.compile("\\G\\s*([+-]?\\s*[0-9.]+)\\s+([a-z]+)\\s*");

  /** The units of intervals: their size in months or microseconds, and the field they count as. */
  private enum Unit {
    YEAR(12, "YEAR"),
    MONTH(1, "MONTH"),
    WEEK(604_800_000_000L, "DAY"),
    DAY(86_400_000_000L, "DAY"),
    HOUR(3_600_000_000L, "HOUR"),
    MINUTE(60_000_000, "MINUTE"),
    SECOND(1_000_000, "SECOND"),
    MILLISECOND(1_000, "SECOND"),
    MICROSECOND(1, "SECOND");

    final long size;
    final String field;

    Unit(long size, String field) {
      this.size = size;
      this.field = field;
    }

    boolean countsMonths() {
      return this == YEAR || this == MONTH;
    }
  }

  private Constants() {}

  static Expr.Literal parameter(Context context, Expression.NamedParameter parameter) {
    String name = parameter.name();
    return context
        .environment()
        .parameter(name)
        .orElseThrow(
            () ->
                new SqlException(
                    parameter.position(),
                    "The parameter :%s has no value: pass -p %s=VALUE".formatted(name, name)));
  }

  static Expr.Literal typed(Context context, Expression.TypedConstant constant) {
    return parse(context.session(), constant.position(), constant.text(), constant.type());
  }

  static Expr.Literal interval(Expression.Interval interval) {
    Position position = interval.position();
    Expression.IntervalPart first = interval.parts().get(0);
    if (interval.parts().size() == 1 && first.unit() != null && first.lastUnit() != null) {
      String from = unit(position, first.unit()).name();
      String to = unit(position, first.lastUnit()).name();
      DataType type = SqlException.at(position, () -> DataType.interval(from, to));
      return parse(Session.DEFAULT, position, amount(first), type);
    }
    SortedMap<Unit, BigDecimal> amounts = new TreeMap<>();
    for (Expression.IntervalPart part : interval.parts()) {
      if (part.lastUnit() != null) {
        throw new SqlException(position, "An interval with TO can have only one value");
      }
      String text = part.unit() == null ? part.value() : amount(part) + " " + part.unit();
      addAmounts(position, text, amounts);
    }
    return sum(position, amounts);
  }

  private static Expr.Literal parse(
      Session session, Position position, String text, DataType type) {
    Expr.Literal value =
        Evaluators.fold(Casts.tryCast(Expr.Literal.ofString(text), type, session), session);
    if (value.value() == null) {
      throw new SqlException(position, "'" + text + "' is not a valid " + type);
    }
    return value;
  }

  /** The value with one sign, where one was written before its string and another inside. */
  private static String amount(Expression.IntervalPart part) {
    return part.value().replaceFirst("^--", "").replaceFirst("^-\\+", "-");
  }

  private static void addAmounts(Position position, String text, Map<Unit, BigDecimal> amounts) {
    String amountsAndUnits = Scope.fold(text).strip().replaceFirst("^interval\\s", "");
    Matcher matcher = AMOUNT_AND_UNIT.matcher(amountsAndUnits);
    do {
      if (!matcher.find() || !matcher.group(1).matches("[^.]*\\.?\\d+|[^.]*\\d\\.")) {
        throw new SqlException(
            position, "'" + text + "' is not an interval: write amounts and units, as in 2 DAYS");
      }
      Unit unit = unit(position, matcher.group(2));
      BigDecimal amount = new BigDecimal(matcher.group(1).replaceAll("\\s", ""));
      if (unit != Unit.SECOND && amount.scale() > 0) {
        throw new SqlException(position, "Only the seconds of an interval can have a fraction");
      }
      amounts.merge(unit, amount, BigDecimal::add);
    } while (matcher.end() < amountsAndUnits.length());
  }

  private static Expr.Literal sum(Position position, SortedMap<Unit, BigDecimal> amounts) {
    Unit largest = amounts.firstKey();
    Unit smallest = amounts.lastKey();
    if (largest.countsMonths() != smallest.countsMonths()) {
      throw new SqlException(
          position, "An interval of both months and days is not supported: add two intervals");
    }
    BigDecimal total = BigDecimal.ZERO;
    for (Map.Entry<Unit, BigDecimal> amount : amounts.entrySet()) {
      BigDecimal part = amount.getValue().multiply(BigDecimal.valueOf(amount.getKey().size));
      total = total.add(part.setScale(0, RoundingMode.DOWN));
    }
    if (total.toBigInteger().bitLength() >= (largest.countsMonths() ? Integer.SIZE : Long.SIZE)) {
      throw new SqlException(position, "The interval is too long");
    }
    return new Expr.Literal(total.longValue(), DataType.interval(largest.field, smallest.field));
  }

  private static Unit unit(Position position, String written) {
    String singular = written.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
    List<String> names = Arrays.stream(Unit.values()).map(Unit::name).toList();
    if (!names.contains(singular)) {
      throw new SqlException(
          position,
          "Unknown interval unit `" + written + "`" + Suggestions.didYouMean(singular, names));
    }
    return Unit.valueOf(singular);
  }
}

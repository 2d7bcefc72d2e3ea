package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.AggregateFunction;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The aggregate functions. Each is listed here once, with the family that computes it. */
public final class Aggregates {
  /** A function's line in the reference. */
  public record Description(String name, List<String> aliases, String parameters, String text) {}

  private enum Family {
    COUNT,
    SUM,
    FOLD,
    EXTREME,
    FIRST_OR_LAST,
    MOMENTS,
    CO_MOMENTS,
    LIST,
    SET,
    MODE,
    PERCENTILE,
    APPROXIMATE_PERCENTILE,
    APPROXIMATE_COUNT
  }

  private record Definition(Family family, Description description) {}

  private static final List<Definition> DEFINITIONS =
      List.of(
          define(
              Family.COUNT,
              "count",
              "[x, ...]",
              "The number of rows in which no argument is NULL."),
          define(Family.COUNT, "count_if", "condition", "The number of rows for which it is true."),
          define(Family.COUNT, "regr_count", "y, x", "The number of pairs without a NULL."),
          define(Family.SUM, "sum", "x", "The total of numbers or intervals."),
          define(Family.SUM, "avg mean", "x", "The average of numbers or intervals."),
          define(Family.SUM, "try_sum", "x", "The total, or NULL if it overflows."),
          define(Family.SUM, "try_avg", "x", "The average, or NULL if it overflows."),
          define(Family.FOLD, "bool_and every", "condition", "Whether it is true for all rows."),
          define(Family.FOLD, "bool_or any some", "condition", "Whether it is true for some row."),
          define(Family.FOLD, "bit_and", "n", "The bits that all of the integers have."),
          define(Family.FOLD, "bit_or", "n", "The bits that any of the integers has."),
          define(Family.FOLD, "bit_xor", "n", "The bits that an odd number of the integers have."),
          define(Family.EXTREME, "min", "x", "The smallest value."),
          define(Family.EXTREME, "max", "x", "The largest value."),
          define(Family.EXTREME, "min_by", "x, y", "The x of a row with the smallest y."),
          define(Family.EXTREME, "max_by", "x, y", "The x of a row with the largest y."),
          define(Family.FIRST_OR_LAST, "first first_value", "x[, ignoreNulls]", "The first value."),
          define(Family.FIRST_OR_LAST, "last last_value", "x[, ignoreNulls]", "The last value."),
          define(Family.FIRST_OR_LAST, "any_value", "x[, ignoreNulls]", "One of the values."),
          define(Family.MOMENTS, "var_samp variance", "x", "The sample variance."),
          define(Family.MOMENTS, "var_pop", "x", "The population variance."),
          define(Family.MOMENTS, "stddev_samp stddev std", "x", "The sample standard deviation."),
          define(Family.MOMENTS, "stddev_pop", "x", "The population standard deviation."),
          define(Family.MOMENTS, "skewness", "x", "The population skewness."),
          define(Family.MOMENTS, "kurtosis", "x", "The population's excess kurtosis."),
          define(Family.CO_MOMENTS, "covar_samp", "x, y", "The sample covariance."),
          define(Family.CO_MOMENTS, "covar_pop", "x, y", "The population covariance."),
          define(Family.CO_MOMENTS, "corr", "x, y", "Pearson's coefficient of correlation."),
          define(Family.SUM, "regr_avgx", "y, x", "The average x of the pairs."),
          define(Family.SUM, "regr_avgy", "y, x", "The average y of the pairs."),
          define(Family.CO_MOMENTS, "regr_sxx", "y, x", "The sum of the squared deviations of x."),
          define(Family.CO_MOMENTS, "regr_syy", "y, x", "The sum of the squared deviations of y."),
          define(
              Family.CO_MOMENTS, "regr_sxy", "y, x", "The sum of the products of the deviations."),
          define(Family.CO_MOMENTS, "regr_slope", "y, x", "The slope of the least-squares line."),
          define(
              Family.CO_MOMENTS,
              "regr_intercept",
              "y, x",
              "The least-squares line's y where x is 0."),
          define(Family.CO_MOMENTS, "regr_r2", "y, x", "The coefficient of determination."),
          define(
              Family.LIST,
              "collect_list array_agg",
              "x",
              "An array of the values that are not NULL."),
          define(
              Family.LIST,
              "listagg string_agg",
              "x[, delimiter]",
              "The values joined into one string."),
          define(
              Family.SET,
              "collect_set",
              "x",
              "An array of the distinct values, in no stated order."),
          define(
              Family.MODE,
              "mode",
              "x[, deterministic]",
              "The most frequent value; of several, the smallest."),
          define(
              Family.PERCENTILE, "median", "x", "The middle value, or the mean of the middle two."),
          define(
              Family.PERCENTILE,
              "percentile",
              "x, fraction[, frequency]",
              "The exact, interpolated percentile; for an array of fractions, an array."),
          define(
              Family.PERCENTILE,
              "percentile_cont",
              "x, fraction[, descending]",
              "The exact, interpolated percentile."),
          define(
              Family.PERCENTILE,
              "percentile_disc",
              "x, fraction[, descending]",
              "The first value whose cumulative share reaches the fraction."),
          define(
              Family.APPROXIMATE_PERCENTILE,
              "percentile_approx approx_percentile",
              "x, fraction[, accuracy]",
              "A value whose rank is within 1/accuracy (default 10000) of the fraction."),
          define(
              Family.APPROXIMATE_COUNT,
              "approx_count_distinct",
              "x[, deviation]",
              "The number of distinct values, to a relative standard deviation (default 0.05)."));

  private static final Map<String, Definition> BY_NAME = byName();

  private Aggregates() {}

  /** All names, aliases included, in lower case and in order. */
  public static Set<String> names() {
    return BY_NAME.keySet();
  }

  public static boolean exists(String name) {
    return BY_NAME.containsKey(name.toLowerCase(Locale.ROOT));
  }

  public static List<Description> descriptions() {
    return DEFINITIONS.stream().map(Definition::description).toList();
  }

  /**
   * Checks a call and casts its arguments. {@code count} with none is {@code count(*)}. Constant
   * arguments, such as a percentile's fraction, become the function's options.
   */
  public static BoundAggregate resolve(String name, List<Expr> arguments, Session session) {
    Definition definition = definition(name);
    AggregateBinding call =
        new AggregateBinding(definition.description().name(), name, arguments, session);
    return switch (definition.family()) {
      case COUNT -> Count.bind(call);
      case SUM -> Sums.bind(call);
      case FOLD -> LongFold.bind(call);
      case EXTREME -> Extreme.bind(call);
      case FIRST_OR_LAST -> FirstOrLast.bind(call);
      case MOMENTS -> Moments.bind(call);
      case CO_MOMENTS -> CoMoments.bind(call);
      case LIST -> CollectList.bind(call);
      case SET -> DistinctValues.bind(call);
      case MODE -> Mode.bind(call);
      case PERCENTILE -> Percentile.bind(call);
      case APPROXIMATE_PERCENTILE -> ApproximatePercentile.bind(call);
      case APPROXIMATE_COUNT -> ApproximateCount.bind(call);
    };
  }

  /** A new accumulator, with room for no group yet. */
  public static Accumulator accumulator(AggregateFunction function) {
    Family family = definition(function.name()).family();
    Accumulator accumulator =
        switch (family) {
          case COUNT -> new Count(function);
          case SUM -> Sums.accumulator(function);
          case FOLD -> new LongFold(function);
          case EXTREME -> Extreme.accumulator(function);
          case FIRST_OR_LAST -> new FirstOrLast(function);
          case MOMENTS -> new Moments(function);
          case CO_MOMENTS -> new CoMoments(function);
          case LIST -> new CollectList(function);
          case SET -> new DistinctValues(function);
          case MODE -> new Mode(function);
          case PERCENTILE -> new Percentile(function);
          case APPROXIMATE_PERCENTILE -> new ApproximatePercentile(function);
          case APPROXIMATE_COUNT -> new ApproximateCount(function);
        };
    boolean takesNullFirst =
        family == Family.EXTREME
            ? function.argumentTypes().size() == 2
            : family == Family.FIRST_OR_LAST && !FirstOrLast.ignoresNulls(function);
    return new NullSkipper(accumulator, takesNullFirst ? 1 : 0);
  }

  private static Definition definition(String name) {
    Definition definition = BY_NAME.get(name.toLowerCase(Locale.ROOT));
    if (definition == null) {
      throw new UserException(name + " is not an aggregate function");
    }
    return definition;
  }

  private static Definition define(Family family, String names, String parameters, String text) {
    List<String> all = List.of(names.split(" ", -1));
    return new Definition(
        family, new Description(all.get(0), all.subList(1, all.size()), parameters, text));
  }

  private static Map<String, Definition> byName() {
    Map<String, Definition> byName = new TreeMap<>();
    for (Definition definition : DEFINITIONS) {
      byName.put(definition.description().name(), definition);
      for (String alias : definition.description().aliases()) {
        byName.put(alias, definition);
      }
    }
    return Collections.unmodifiableMap(byName);
  }
}

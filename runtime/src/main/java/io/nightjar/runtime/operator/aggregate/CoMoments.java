package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.plan.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * Covariance, correlation and linear regression. The state is the count, each argument's mean and
 * sum of squared deviations, and the sum of the products of their deviations.
 */
final class CoMoments extends DoubleStates {
  private static final int FIRST_MEAN = 1;
  private static final int SECOND_MEAN = 2;
  private static final int FIRST_SQUARES = 3;
  private static final int SECOND_SQUARES = 4;
  private static final int PRODUCTS = 5;

  private final String name;

  CoMoments(AggregateFunction function) {
    super(function);
    name = function.name();
  }

  static BoundAggregate bind(AggregateBinding call) {
    return bind(call, 2, PRODUCTS + 1);
  }

  @Override
  void add(double[] state, int at, double first, double second) {
    double count = ++state[at];
    double firstDelta = first - state[at + FIRST_MEAN];
    double secondDelta = second - state[at + SECOND_MEAN];
    state[at + FIRST_MEAN] += firstDelta / count;
    state[at + SECOND_MEAN] += secondDelta / count;
    state[at + FIRST_SQUARES] += firstDelta * (first - state[at + FIRST_MEAN]);
    state[at + SECOND_SQUARES] += secondDelta * (second - state[at + SECOND_MEAN]);
    state[at + PRODUCTS] += firstDelta * (second - state[at + SECOND_MEAN]);
  }

  @Override
  void combine(double[] state, int at, double[] other) {
    double left = state[at];
    double right = other[0];
    double firstDelta = other[FIRST_MEAN] - state[at + FIRST_MEAN];
    double secondDelta = other[SECOND_MEAN] - state[at + SECOND_MEAN];
    double firstStep = firstDelta / (left + right);
    double secondStep = secondDelta / (left + right);
    state[at] = left + right;
    state[at + FIRST_MEAN] += firstStep * right;
    state[at + SECOND_MEAN] += secondStep * right;
    state[at + FIRST_SQUARES] += other[FIRST_SQUARES] + firstDelta * firstStep * left * right;
    state[at + SECOND_SQUARES] += other[SECOND_SQUARES] + secondDelta * secondStep * left * right;
    state[at + PRODUCTS] += other[PRODUCTS] + firstDelta * secondStep * left * right;
  }

  /** The regression functions take the dependent variable first. */
  @Override
  @Nullable Double result(double[] state, int at) {
    double count = state[at];
    double products = state[at + PRODUCTS];
    double first = state[at + FIRST_SQUARES];
    double second = state[at + SECOND_SQUARES];
    return switch (name) {
      case "covar_pop" -> products / count;
      case "covar_samp" -> count == 1 ? null : products / (count - 1);
      case "corr" -> first * second == 0 ? null : products / Math.sqrt(first * second);

      case "regr_syy" -> first;
      case "regr_sxx" -> second;
      case "regr_sxy" -> products;
      case "regr_slope" -> second == 0 ? null : products / second;
      case "regr_intercept" ->
          second == 0 ? null : state[at + FIRST_MEAN] - products / second * state[at + SECOND_MEAN];
      default -> second == 0 ? null : determination(products, first, second);
    };
  }

  private static double determination(double products, double first, double second) {
    double correlation = products / Math.sqrt(first * second);
    return first == 0 ? 1 : correlation * correlation;
  }
}

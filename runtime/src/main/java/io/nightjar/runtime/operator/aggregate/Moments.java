package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.plan.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * Variance, standard deviation, skewness and kurtosis, by running central moments (Welford, Pébay).
 * The state is the count, the mean and the sums of the second to fourth powers of the deviations.
 */
final class Moments extends DoubleStates {
  private static final int MEAN = 1;
  private static final int SQUARES = 2;
  private static final int CUBES = 3;
  private static final int FOURTHS = 4;

  private final String name;
  private final int order;

  Moments(AggregateFunction function) {
    super(function);
    name = function.name();
    order = order(name);
  }

  static BoundAggregate bind(AggregateBinding call) {
    return bind(call, 1, order(call.name()) + 1);
  }

  private static int order(String name) {
    return switch (name) {
      case "kurtosis" -> FOURTHS;
      case "skewness" -> CUBES;
      default -> SQUARES;
    };
  }

  @Override
  void add(double[] state, int at, double value, double same) {
    double delta = value - state[at + MEAN];
    double step = delta / ++state[at];
    state[at + MEAN] += step;
    state[at + SQUARES] += delta * (delta - step);
    if (order >= CUBES) {
      state[at + CUBES] =
          state[at + CUBES]
              - 3 * step * state[at + SQUARES]
              + delta * (delta * delta - step * step);
    }
    if (order == FOURTHS) {
      state[at + FOURTHS] =
          state[at + FOURTHS]
              - 4 * step * state[at + CUBES]
              - 6 * (step * step) * state[at + SQUARES]
              + delta * (delta * (delta * delta) - step * (step * step));
    }
  }

  @Override
  void combine(double[] state, int at, double[] other) {
    double left = state[at];
    double right = other[0];
    double delta = other[MEAN] - state[at + MEAN];
    double step = delta / (left + right);
    // Each moment needs the lower ones as they were.
    if (order == FOURTHS) {
      state[at + FOURTHS] =
          state[at + FOURTHS]
              + other[FOURTHS]
              + step
                  * step
                  * step
                  * delta
                  * left
                  * right
                  * (left * left - left * right + right * right)
              + 6
                  * step
                  * step
                  * (left * left * other[SQUARES] + right * right * state[at + SQUARES])
              + 4 * step * (left * other[CUBES] - right * state[at + CUBES]);
    }
    if (order >= CUBES) {
      state[at + CUBES] =
          state[at + CUBES]
              + other[CUBES]
              + step * step * delta * left * right * (left - right)
              + 3 * step * (left * other[SQUARES] - right * state[at + SQUARES]);
    }
    state[at + SQUARES] = state[at + SQUARES] + other[SQUARES] + delta * step * left * right;
    state[at + MEAN] += step * right;
    state[at] = left + right;
  }

  @Override
  @Nullable Double result(double[] state, int at) {
    double count = state[at];
    double squares = state[at + SQUARES];
    if (order > SQUARES ? squares == 0 : (count == 1 && name.endsWith("_samp"))) {
      return null;
    }
    return switch (name) {
      case "var_pop" -> squares / count;
      case "var_samp" -> squares / (count - 1);
      case "stddev_pop" -> Math.sqrt(squares / count);
      case "stddev_samp" -> Math.sqrt(squares / (count - 1));
      case "skewness" ->
          Math.sqrt(count) * state[at + CUBES] / Math.sqrt(squares * squares * squares);
      default -> count * state[at + FOURTHS] / (squares * squares) - 3;
    };
  }
}

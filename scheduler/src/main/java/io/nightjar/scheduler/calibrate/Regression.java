package io.nightjar.scheduler.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.MaxIter;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.PivotSelectionRule;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;

/**
 * Linear regression with no negative weight. It minimizes the sum of relative errors, so short
 * queries count as much as long ones, and one disturbed timing moves the fit little.
 */
final class Regression {
  private static final int MAX_PIVOTS = 100_000;

  private Regression() {}

  /** The weight of each feature, given the features of each observation and its positive value. */
  static double[] fit(double[][] features, double[] values) {
    int width = features[0].length;
    // Features differ by many powers of ten, and the solver's tolerances are absolute.
    double[] scales = new double[width];
    Arrays.fill(scales, Double.MIN_NORMAL);
    for (int row = 0; row < values.length; row++) {
      for (int column = 0; column < width; column++) {
        scales[column] = Math.max(scales[column], features[row][column] / values[row]);
      }
    }
    // The unknowns are the weights, then how far each observation lies above and below the fit.
    double[] errors = new double[width + 2 * values.length];
    Arrays.fill(errors, width, errors.length, 1);
    List<LinearConstraint> observations = new ArrayList<>();
    for (int row = 0; row < values.length; row++) {
      double[] terms = new double[errors.length];
      for (int column = 0; column < width; column++) {
        terms[column] = features[row][column] / values[row] / scales[column];
      }
      terms[width + 2 * row] = 1;
      terms[width + 2 * row + 1] = -1;
      observations.add(new LinearConstraint(terms, Relationship.EQ, 1));
    }
    double[] solution =
        new SimplexSolver()
            .optimize(
                new MaxIter(MAX_PIVOTS),
                new LinearObjectiveFunction(errors, 0),
                new LinearConstraintSet(observations),
                new NonNegativeConstraint(true),
                PivotSelectionRule.DANTZIG)
            .getPoint();
    return IntStream.range(0, width)
        .mapToDouble(column -> Math.max(0, solution[column]) / scales[column])
        .toArray();
  }
}

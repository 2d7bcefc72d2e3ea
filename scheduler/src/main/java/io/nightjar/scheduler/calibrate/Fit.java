package io.nightjar.scheduler.calibrate;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.compiler.cost.CostModel;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * The coefficients that best explain some timings.
 *
 * @param nanos only those that the queries say something about
 * @param rSquared the share of the timings' variance that the fit explains
 * @param meanError over all timings, each as a share of itself
 * @param noise likewise, how far the timings of one query lie from their median
 */
public record Fit(
    Map<Coefficient, Double> nanos, int timings, double rSquared, double meanError, double noise) {
  private static final double MAX_MEAN_ERROR = 0.3;

  /** Beyond this, the timings say more about the machine's other work than about the engine. */
  private static final double MAX_NOISE = 0.1;

  /** The times of one query, in nanoseconds of all slots together, and how many jobs it took. */
  record Timings(Experiment experiment, int jobs, List<Double> nanos) {}

  /** The fit is to each query's median time. */
  static Fit of(List<Timings> all, Coefficient job) {
    List<Coefficient> fitted =
        Stream.of(Coefficient.values())
            .filter(
                coefficient ->
                    all.stream().anyMatch(timings -> feature(timings, coefficient, job) > 0))
            .toList();
    double[][] features =
        all.stream().map(timings -> features(timings, fitted, job)).toArray(double[][]::new);
    double[] medians =
        all.stream()
            .mapToDouble(timings -> StatUtils.percentile(times(timings).toArray(), 50))
            .toArray();
    double[] weights = Regression.fit(features, medians);
    Map<Coefficient, Double> nanos = new EnumMap<>(Coefficient.class);
    fitted.forEach(coefficient -> nanos.put(coefficient, weights[nanos.size()]));

    double squaredErrors = 0;
    double relativeErrors = 0;
    double deviations = 0;
    for (int row = 0; row < all.size(); row++) {
      double predicted = MathArrays.linearCombination(features[row], weights);
      for (double time : all.get(row).nanos) {
        squaredErrors += (time - predicted) * (time - predicted);
        relativeErrors += Math.abs(time - predicted) / time;
        deviations += Math.abs(time - medians[row]) / time;
      }
    }
    double[] times = all.stream().flatMapToDouble(Fit::times).toArray();
    return new Fit(
        nanos,
        times.length,
        1 - squaredErrors / times.length / StatUtils.populationVariance(times),
        relativeErrors / times.length,
        deviations / times.length);
  }

  public boolean isSound() {
    return meanError <= MAX_MEAN_ERROR && noise <= MAX_NOISE;
  }

  private static DoubleStream times(Timings timings) {
    return timings.nanos.stream().mapToDouble(Double::doubleValue);
  }

  /** The model's features, then the work outside it, then the statement itself. */
  private static double[] features(Timings timings, List<Coefficient> fitted, Coefficient job) {
    List<Double> features = new ArrayList<>();
    fitted.forEach(coefficient -> features.add(feature(timings, coefficient, job)));
    features.addAll(timings.experiment.otherWork());
    features.add(1.0);
    return features.stream().mapToDouble(Double::doubleValue).toArray();
  }

  /** The model is linear, so a feature is its price when that coefficient is 1 and the rest 0. */
  private static double feature(Timings timings, Coefficient coefficient, Coefficient job) {
    if (coefficient == Coefficient.JOB_LOCAL || coefficient == Coefficient.JOB_CLUSTER) {
      return coefficient == job ? timings.jobs : 0;
    }
    Coefficients unit = Coefficients.of(other -> other == coefficient ? 1 : 0);
    return timings.experiment.cost(new CostModel(unit, Long.MAX_VALUE, Long.MAX_VALUE));
  }
}

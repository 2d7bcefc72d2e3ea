package io.nightjar.scheduler.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.compiler.cost.CostModel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FitTest {
  private static final Coefficients TRUTH =
      Coefficients.of(
          coefficient -> plausibleNanos(coefficient) * (1 + coefficient.name().length() / 10.0));

  /** Prices that are all above zero, which those of a real fit need not be. */
  private static double plausibleNanos(Coefficient coefficient) {
    return switch (coefficient) {
      case JOB_LOCAL -> 3e7;
      case JOB_CLUSTER -> 3.2e11;
      case BUILD_ROW -> 25;
      case PROBE_ROW -> 5;
      case PROBE_ROW_UNCACHED -> 15;
      case COMPARE_PAIR -> 4;
      case OUTPUT_ROW -> 3;
      case OUTPUT_BYTE -> 0.15;
      case PERSIST_BYTE -> 1;
      case SHUFFLE_ROW -> 30;
      case SHUFFLE_BYTE -> 2;
    };
  }

  /** What a machine would take on which the model is right, times some noise. */
  private static List<Fit.Timings> timings(
      List<Experiment> experiments, Coefficient job, DoubleSupplier noise) {
    Coefficients withoutJobs =
        Coefficients.of(
            coefficient -> coefficient.name().startsWith("JOB") ? 0 : TRUTH.get(coefficient));
    CostModel model = new CostModel(withoutJobs, Long.MAX_VALUE, Long.MAX_VALUE);
    List<Fit.Timings> all = new ArrayList<>();
    for (Experiment experiment : experiments) {
      int jobs =
          experiment instanceof Experiment.Jobs chain ? chain.shuffles() + 1 : 1 + all.size() % 2;
      List<Double> other = experiment.otherWork();
      double nanos =
          experiment.cost(model)
              + jobs * TRUTH.get(job)
              + 6 * other.get(0)
              + other.get(1)
              + 0.5 * other.get(2)
              + 2e7;
      all.add(
          new Fit.Timings(
              experiment,
              jobs,
              Stream.generate(() -> nanos * noise.getAsDouble()).limit(3).toList()));
    }
    return all;
  }

  private static Fit localFit(DoubleSupplier noise) {
    return Fit.of(timings(Experiments.all(2), Coefficient.JOB_LOCAL, noise), Coefficient.JOB_LOCAL);
  }

  private static void assertNearTruth(Fit fit, double percent) {
    fit.nanos()
        .forEach(
            (coefficient, nanos) ->
                assertThat(nanos)
                    .as(coefficient.key())
                    .isCloseTo(
                        TRUTH.get(coefficient),
                        org.assertj.core.data.Percentage.withPercentage(percent)));
  }

  @Test
  void theQueriesTellEveryCoefficientApart() {
    Fit fit = localFit(() -> 1);
    assertThat(fit.nanos().keySet())
        .isEqualTo(EnumSet.complementOf(EnumSet.of(Coefficient.JOB_CLUSTER)));
    assertNearTruth(fit, 0.01);
    assertThat(fit.rSquared()).isGreaterThan(0.9999);
    assertThat(fit.meanError()).isLessThan(1e-4);
  }

  @Test
  void aLittleNoiseAndSomeDisturbedTimingsMoveItLittle() {
    Random random = new Random(1);
    AtomicInteger count = new AtomicInteger();
    Fit fit =
        localFit(() -> (count.incrementAndGet() % 10 == 0 ? 3 : 1) + random.nextGaussian() / 200);
    assertNearTruth(fit, 25);
    assertThat(fit.isSound()).isTrue();
  }

  @Test
  void wildTimingsGiveNoNegativePriceAndNoSoundFit() {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      Fit fit = localFit(() -> Math.exp(random.nextGaussian()));
      assertThat(fit.nanos().values()).as("seed " + seed).allMatch(nanos -> nanos >= 0);
      assertThat(fit.isSound()).as("seed " + seed).isFalse();
    }
  }

  @Test
  void onAClusterOnlyTheJobIsFitted() {
    Fit fit =
        Fit.of(
            timings(Experiments.ofJobs(), Coefficient.JOB_CLUSTER, () -> 1),
            Coefficient.JOB_CLUSTER);
    assertThat(fit.nanos()).containsOnlyKeys(Coefficient.JOB_CLUSTER);
    assertNearTruth(fit, 0.01);
  }
}

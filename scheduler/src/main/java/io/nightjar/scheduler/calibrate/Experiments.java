package io.nightjar.scheduler.calibrate;

import io.nightjar.scheduler.calibrate.Experiment.Method;
import io.nightjar.scheduler.calibrate.Experiment.Side;
import java.util.ArrayList;
import java.util.List;

/** Queries that differ enough in size, width and selectivity to tell the coefficients apart. */
final class Experiments {
  private static final long MILLION = 1_000_000;

  private Experiments() {}

  static List<Experiment> ofJobs() {
    return List.of(new Experiment.Jobs(0), new Experiment.Jobs(2), new Experiment.Jobs(5));
  }

  /** The streamed sides grow with the slots, so that each is kept busy equally long. */
  static List<Experiment> all(int slots) {
    List<Experiment> all = new ArrayList<>(ofJobs());
    long rows = slots * MILLION;
    for (int columns : List.of(1, 6)) {
      all.add(scan(new Side(2 * rows, MILLION, columns)));
      all.add(scan(new Side(6 * rows, MILLION, columns)));
      for (int rowsPerMatch : List.of(1, 10)) {
        all.add(join(Method.BROADCAST, 5 * rows, 2_000, rowsPerMatch, columns));
        all.add(join(Method.BROADCAST, 3 * rows, 100_000, rowsPerMatch, columns));
        all.add(join(Method.BROADCAST, 3 * rows, 500_000, rowsPerMatch, columns));
        all.add(join(Method.SHUFFLE, rows, 100_000, rowsPerMatch, columns));
      }
      all.add(join(Method.BROADCAST, rows, 1_500_000, 10, columns));
      all.add(join(Method.SHUFFLE, rows, MILLION, 1, columns));
    }
    all.add(join(Method.NESTED_LOOP, rows, 20, 1, 0));
    all.add(join(Method.NESTED_LOOP, rows, 50, 1, 0));
    return all;
  }

  private static Experiment scan(Side side) {
    return new Experiment.Join(Method.NONE, side, new Side(0, 1, 0));
  }

  private static Experiment join(
      Method method, long probeRows, long buildRows, int rowsPerMatch, int columns) {
    return new Experiment.Join(
        method,
        new Side(probeRows, buildRows * rowsPerMatch, columns),
        new Side(buildRows, buildRows, columns));
  }
}

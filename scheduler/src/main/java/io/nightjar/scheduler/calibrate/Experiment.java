package io.nightjar.scheduler.calibrate;

import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small query, and what the cost model says of it. */
sealed interface Experiment {
  String sql();

  /** Its price under a model, apart from that of its jobs. */
  double cost(CostModel model);

  /** The work that the model does not price, as no plan can avoid it. */
  List<Double> otherWork();

  /** How the two sides of a join meet. */
  enum Method {
    /** There is only the probe side. */
    NONE,
    BROADCAST,
    SHUFFLE,
    NESTED_LOOP
  }

  /** So many shuffles of next to no rows. */
  record Jobs(int shuffles) implements Experiment {
    @Override
    public String sql() {
      String rows = "range(100)";
      for (int shuffle = 0; shuffle < shuffles; shuffle++) {
        rows = "(SELECT max(id) + 1 AS id FROM " + rows + " GROUP BY id)";
      }
      return "SELECT max(id) FROM " + rows;
    }

    @Override
    public double cost(CostModel model) {
      return 0;
    }

    @Override
    public List<Double> otherWork() {
      return List.of(0.0, 0.0, 0.0);
    }
  }

  /**
   * Generated rows of a key and some more BIGINTs.
   *
   * @param keys how many keys there are, which the rows take in a scattered order
   */
  record Side(long rows, long keys, int columns) {
    /** A prime, so that as many rows as keys have each key once. */
    private static final long STRIDE = 1_000_003;

    String sql() {
      return IntStream.range(0, columns)
          .mapToObj(column -> ", id + " + column + " AS c" + column)
          .collect(
              Collectors.joining(
                  "",
                  "(SELECT id * " + STRIDE + " % " + keys + " * 4 AS k",
                  " FROM range(" + rows + "))"));
    }

    double width() {
      return Estimate.widthOfLongs(1 + columns);
    }
  }

  /** A join in which a probe row matches at most one row. All its columns but the keys are read. */
  record Join(Method method, Side probe, Side build) implements Experiment {
    @Override
    public String sql() {
      List<String> values = new ArrayList<>(List.of("count(*)"));
      IntStream.range(0, probe.columns).forEach(column -> values.add("max(p.c" + column + ")"));
      IntStream.range(0, build.columns).forEach(column -> values.add("max(b.c" + column + ")"));
      String from = String.join(", ", values) + " FROM " + probe.sql() + " p";
      String join = from + " JOIN " + build.sql() + " b ON ";
      return switch (method) {
        case NONE -> "SELECT max(p.k), " + from;
        case BROADCAST -> "SELECT /*+ BROADCAST(b) */ " + join + "p.k = b.k";
        case SHUFFLE -> "SELECT /*+ SHUFFLE_HASH(b) */ " + join + "p.k = b.k";
        case NESTED_LOOP -> "SELECT /*+ BROADCAST(b) */ " + join + "p.k + b.k < 0";
      };
    }

    @Override
    public double cost(CostModel model) {
      double probeRows = (double) probe.rows;
      double buildRows = (double) build.rows;
      double output =
          model.output(outputRows(), Estimate.widthOfLongs(probe.columns + build.columns));
      return switch (method) {
        case NONE -> 0;
        case BROADCAST -> model.broadcast(probeRows, buildRows, build.width()) + output;
        case SHUFFLE -> model.shuffle(probeRows, probe.width(), buildRows, build.width()) + output;
        case NESTED_LOOP -> model.nestedLoop(probeRows, buildRows);
      };
    }

    /** Keys made, other values made, and values aggregated. */
    @Override
    public List<Double> otherWork() {
      int aggregated = probe.columns + (method == Method.NONE ? 1 : build.columns);
      return List.of(
          (double) probe.rows + build.rows,
          (double) probe.rows * probe.columns + build.rows * build.columns,
          outputRows() * aggregated);
    }

    double outputRows() {
      return switch (method) {
        case NONE -> (double) probe.rows;
        case BROADCAST, SHUFFLE -> (double) probe.rows * build.keys / probe.keys;
        case NESTED_LOOP -> 0;
      };
    }
  }
}

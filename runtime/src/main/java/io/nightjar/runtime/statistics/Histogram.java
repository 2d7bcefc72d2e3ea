package io.nightjar.runtime.statistics;

import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Bounds between which equal shares of some numbers lie, from the least number to the greatest.
 * There are none where nothing is known.
 */
public record Histogram(List<Double> bounds) implements Serializable {
  public static final Histogram NONE = new Histogram(List.of());

  private static final int BUCKETS = 64;

  /** The histogram of a vector's values, if they are finite longs or doubles. */
  static Histogram of(Vector values) {
    double[] numbers = new double[values.size()];
    int count = 0;
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row) && values instanceof LongVector longs) {
        numbers[count++] = (double) longs.values()[row];
      } else if (!values.isNull(row) && values instanceof DoubleVector doubles) {
        numbers[count++] = doubles.values()[row];
      }
    }
    Arrays.sort(numbers, 0, count);
    if (count == 0 || !Double.isFinite(numbers[count - 1] - numbers[0])) {
      return NONE;
    }
    List<Double> bounds = new ArrayList<>();
    for (int bound = 0; bound <= BUCKETS; bound++) {
      bounds.add(numbers[(int) ((count - 1L) * bound / BUCKETS)]);
    }
    return new Histogram(bounds);
  }

  /** The histogram of several sets of numbers together, given how many each holds. */
  static Histogram merge(List<Histogram> parts, double[] counts) {
    record Point(double value, double weight) {}
    List<Point> points = new ArrayList<>();
    double total = 0;
    for (int part = 0; part < counts.length; part++) {
      List<Double> bounds = parts.get(part).bounds;
      if (bounds.isEmpty() && counts[part] > 0) {
        return NONE;
      }
      for (int bound = 0; bound < bounds.size(); bound++) {
        double buckets = bound == 0 || bound == BUCKETS ? 0.5 : 1;
        points.add(new Point(bounds.get(bound), counts[part] * buckets / BUCKETS));
      }
      total += counts[part];
    }
    if (points.isEmpty()) {
      return NONE;
    }
    points.sort(Comparator.comparingDouble(Point::value));
    List<Double> bounds = new ArrayList<>();
    double passed = 0;
    for (Point point : points) {
      passed += point.weight();
      while (bounds.size() < BUCKETS && passed >= total * bounds.size() / BUCKETS) {
        bounds.add(point.value());
      }
    }
    bounds.add(points.get(points.size() - 1).value());
    return new Histogram(bounds);
  }

  public boolean isKnown() {
    return !bounds.isEmpty();
  }

  /** The same histogram with the true ends, which a sample misses. */
  Histogram stretched(double min, double max) {
    if (!isKnown() || !Double.isFinite(max - min)) {
      return this;
    }
    List<Double> wider = new ArrayList<>(bounds);
    wider.set(0, min);
    wider.set(BUCKETS, max);
    return new Histogram(wider);
  }

  /** The share of the numbers that lie in a closed range. */
  public double share(double from, double to) {
    return Math.max(0, shareBelow(Math.nextUp(to)) - shareBelow(from));
  }

  /** The histogram of the numbers that lie in a closed range. */
  Histogram within(double from, double to) {
    double start = shareBelow(from);
    double share = share(from, to);
    List<Double> narrower = new ArrayList<>();
    for (int bound = 0; bound <= BUCKETS; bound++) {
      double position = start * BUCKETS + share * bound;
      int bucket = Math.min(BUCKETS - 1, (int) position);
      narrower.add(bounds.get(bucket) + (position - bucket) * width(bucket));
    }
    return new Histogram(narrower);
  }

  private double shareBelow(double limit) {
    int passed = 0;
    while (passed <= BUCKETS && bounds.get(passed) < limit) {
      passed++;
    }
    if (passed == 0 || passed > BUCKETS) {
      return Math.min(1, passed);
    }
    int bucket = passed - 1;
    return (bucket + (limit - bounds.get(bucket)) / width(bucket)) / BUCKETS;
  }

  private double width(int bucket) {
    return bounds.get(bucket + 1) - bounds.get(bucket);
  }
}

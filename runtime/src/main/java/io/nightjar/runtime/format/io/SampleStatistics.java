package io.nightjar.runtime.format.io;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates files from some of their rows. */
public final class SampleStatistics {
  private SampleStatistics() {}

  public static Statistics empty(List<Field> schema) {
    return new Statistics(
        0,
        Collections.nCopies(
            schema.size(), new Statistics.Column(0, 0, Double.NaN, Double.NaN, Long.BYTES)));
  }

  /** A file's first rows, and about how many it has in all. */
  public record Sample(@Nullable Batch rows, double fileRows) {}

  /**
   * Describes files by a sample of the largest. Bounds are given only if that is all their rows.
   */
  public static Statistics ofLargest(
      List<DataFile> files, List<Field> schema, FileFunction<Sample> sampler) throws IOException {
    DataFile largest = files.stream().max(Comparator.comparingLong(DataFile::length)).orElse(null);
    if (largest == null || largest.length() == 0) {
      return empty(schema);
    }
    Sample sample = sampler.apply(largest);
    double rows =
        sample.fileRows() * (double) DataFiles.totalBytes(files) / (double) largest.length();
    return sample.rows() == null
        ? empty(schema)
        : new Statistics(
            rows, sample.rows().columns().stream().map(column -> describe(column, rows)).toList());
  }

  private static Statistics.Column describe(Vector sample, double rows) {
    Map<Object, Integer> counts = new HashMap<>();
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    int present = 0;
    int runs = 0;
    Object previous = null;
    for (int row = 0; row < sample.size(); row++) {
      Object value = sample.get(row);
      if (value != null) {
        present++;
        runs += value.equals(previous) ? 0 : 1;
        previous = value;
        counts.merge(value, 1, Integer::sum);
        double number = value instanceof Number boxed ? boxed.doubleValue() : Double.NaN;
        min = Math.min(min, number);
        max = Math.max(max, number);
      }
    }
    double size = Math.max(1, sample.size());
    double sampled = Math.min(1, size / Math.max(1, rows));
    long once = counts.values().stream().filter(count -> count == 1).count();
    // Sorted values go on as they began. Others follow the Duj1 estimator of Haas and Stokes.
    double distinct =
        runs == counts.size() && runs > 1
            ? runs / sampled
            : counts.size() / (1 - (1 - sampled) * (double) once / Math.max(1, present));
    boolean bounded = present > 0 && sampled == 1;
    return new Statistics.Column(
        (sample.size() - present) / size,
        distinct,
        bounded ? min : Double.NaN,
        bounded ? max : Double.NaN,
        Math.max(Long.BYTES, (double) sample.sizeInBytes() / size));
  }
}

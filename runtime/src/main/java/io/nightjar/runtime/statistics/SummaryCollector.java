package io.nightjar.runtime.statistics;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes a stream of rows. Counts and ranges see every row, and distributions a sample. The
 * same rows give the same summary.
 */
public final class SummaryCollector {
  /** Describing a sampled row costs as much as writing several, so few are described. */
  private static final int ROWS_PER_DESCRIBED = 256;

  private final List<DataType> types;
  private final RowSampler sampler;
  private final List<Tally> tallies = new ArrayList<>();
  private long rows;

  public SummaryCollector(List<DataType> types) {
    this.types = types;
    sampler = new RowSampler(types, Distribution.SAMPLE_ROWS, 0);
    for (DataType type : types) {
      tallies.add(new Tally(type.isNested() ? null : new DistinctCount.Counter()));
    }
  }

  public void add(Batch batch) {
    rows += batch.size();
    for (int column = 0; column < tallies.size(); column++) {
      tallies.get(column).add(batch.column(column));
    }
    sampler.add(batch);
  }

  /** The summary of the rows so far, of which there must be one at least. */
  public Summary finish() {
    Batch sample = sampler.sample();
    long wanted = Math.max(Distribution.SAMPLE_ROWS / 2, rows / ROWS_PER_DESCRIBED);
    if (sample.size() > wanted) {
      BatchBuilder fewer = new BatchBuilder(types, (int) wanted);
      RowSampler.draw(sample, (int) wanted, new SplittableRandom(0), fewer);
      sample = fewer.build();
    }
    List<ColumnSummary> columns = new ArrayList<>();
    for (Tally tally : tallies) {
      columns.add(tally.finish((double) rows, Distribution.of(sample.column(columns.size()))));
    }
    return new Summary(rows, columns);
  }

  private static final class Tally {
    private final DistinctCount.@Nullable Counter counter;
    private long nulls;
    private long bytes;
    private long minLong = Long.MAX_VALUE;
    private long maxLong = Long.MIN_VALUE;
    private double minDouble = Double.POSITIVE_INFINITY;
    private double maxDouble = Double.NEGATIVE_INFINITY;

    Tally(DistinctCount.@Nullable Counter counter) {
      this.counter = counter;
    }

    void add(Vector column) {
      bytes += column.sizeInBytes();
      Vector values = column;
      boolean[] flags = column.nulls();
      if (flags != null) {
        int[] present = new int[column.size()];
        int count = Rows.where(flags, false, column.size(), present);
        values = count == column.size() ? column : column.withNulls(null).take(present, count);
        nulls += column.size() - count;
      }
      if (values instanceof LongVector longs) {
        widen(longs.values(), values.size());
      } else if (values instanceof DoubleVector doubles) {
        widen(doubles.values(), values.size());
      }
      if (counter != null) {
        counter.add(values);
      }
    }

    private void widen(long[] values, int count) {
      long min = minLong;
      long max = maxLong;
      for (int row = 0; row < count; row++) {
        min = Math.min(min, values[row]);
        max = Math.max(max, values[row]);
      }
      minLong = min;
      maxLong = max;
    }

    /** NaN passes neither test, and so stays out of the range. */
    private void widen(double[] values, int count) {
      for (int row = 0; row < count; row++) {
        if (values[row] < minDouble) {
          minDouble = values[row];
        }
        if (values[row] > maxDouble) {
          maxDouble = values[row];
        }
      }
    }

    ColumnSummary finish(double rows, Distribution sampled) {
      Number min = null;
      Number max = null;
      if (minLong <= maxLong) {
        min = minLong;
        max = maxLong;
      } else if (minDouble <= maxDouble) {
        min = minDouble;
        max = maxDouble;
      }
      Histogram histogram =
          min == null || max == null
              ? Histogram.NONE
              : sampled.histogram().stretched(min.doubleValue(), max.doubleValue());
      return new ColumnSummary(
          rows,
          new Distribution((double) nulls / rows, sampled.frequent(), histogram),
          min,
          max,
          (double) bytes / rows,
          counter == null ? null : counter.finish());
    }
  }
}

package io.nightjar.compiler.cost;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.statistics.ColumnSummary;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.statistics.Histogram;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates some partitions of a table: from stored summaries, and from the files that have none.
 */
final class TableEstimate {
  private static final int MAX_PARTITIONS_LOOKED_UP = 128;
  private static final double MIN_COVERED_SHARE = 0.5;
  private static final double MAX_CODES = 50;

  private final TableSnapshot table;
  private final List<TableSnapshot.Slice> slices;
  private final Session session;
  private final List<DataFile> files = new ArrayList<>();
  private final double[] sliceBytes;
  private final @Nullable Summaries summaries;

  /** Of the files that the summaries do not describe. */
  private final Statistics rest;

  private final double foundRows;
  private final double rows;
  private final Map<Integer, Estimate.Column> columns = new HashMap<>();

  TableEstimate(
      TableSnapshot table, List<TableSnapshot.Slice> slices, Session session, Experience experience)
      throws IOException {
    this.table = table;
    this.slices = slices;
    this.session = session;
    sliceBytes = new double[slices.size()];
    for (int index = 0; index < sliceBytes.length; index++) {
      List<DataFile> own = table.files(slices.get(index));
      files.addAll(own);
      sliceBytes[index] = (double) DataFiles.totalBytes(own);
    }
    Summaries stored = Summaries.of(experience, table, slices, MAX_PARTITIONS_LOOKED_UP);
    summaries = stored.coveredShare() < MIN_COVERED_SHARE ? null : stored;
    List<DataFile> others = summaries == null ? files : summaries.uncovered();
    rest = others.isEmpty() ? new Statistics(0, List.of()) : table.statistics(others, session);
    foundRows = rest.rows() + (summaries == null ? 0 : (double) summaries.rows());
    long declared = table.declarations().rows();
    rows =
        declared == 0 || slices.isEmpty()
            ? foundRows
            : (double) declared * slices.size() / table.slices().size();
  }

  double rows() {
    return rows;
  }

  /** A column, by its position among the stored columns followed by the partition columns. */
  Estimate.Column column(int index) {
    return columns.computeIfAbsent(index, this::estimate);
  }

  private Estimate.Column estimate(int index) {
    int stored = table.storedColumns().size();
    Field field =
        index < stored
            ? table.storedColumns().get(index)
            : table.partitionColumns().get(index - stored);
    Estimate.Column column = Estimate.Column.unknown(field.type(), foundRows);
    if (index >= stored) {
      column = ofPartitions(index - stored, column);
    } else {
      column = index < rest.columns().size() ? ofFiles(index, column) : column;
      column = summaries == null ? column : ofSummary(summaries.column(index), column);
      // More rows bring more keys, and no more values of a flag or a code.
      double scale = rows / Math.max(1, foundRows);
      column =
          column.distinct() > MAX_CODES ? column.withDistinct(column.distinct() * scale) : column;
    }
    return Keys.declare(table, field.name(), column.withSize(column.bytes(), rows));
  }

  private Estimate.Column ofPartitions(int index, Estimate.Column unknown) {
    List<@Nullable Object> values = new ArrayList<>();
    slices.forEach(slice -> values.add(slice.values().get(index)));
    return unknown
        .withDistinct(new HashSet<>(values).size())
        .withSpread(
            Spread.sampled(
                () ->
                    Distribution.merge(
                        values.stream().map(Distribution::ofConstant).toList(), sliceBytes)));
  }

  private Estimate.Column ofFiles(int index, Estimate.Column unknown) {
    Statistics.Column known = rest.columns().get(index);
    return new Estimate.Column(
            orElse(known.distinct(), rest.rows()),
            orElse(known.nullFraction(), 0),
            known.min(),
            known.max(),
            orElse(known.averageBytes(), unknown.bytes()),
            foundRows)
        .withSpread(Spread.sampled(() -> sample(index)));
  }

  /** The other files are taken to be like the summarized ones, unless they show a wider range. */
  private Estimate.Column ofSummary(ColumnSummary summary, Estimate.Column others) {
    double min = summary.min() == null ? Double.NaN : summary.min().doubleValue();
    double max = summary.max() == null ? Double.NaN : summary.max().doubleValue();
    double distinct = summary.distinct();
    Distribution distribution = summary.distribution();
    boolean wider = others.min() < min || others.max() > max;
    if (rest.rows() > 0) {
      // The nearer a column is to a key, the likelier that another row brings another value.
      distinct =
          Math.max(
              others.distinct(), distinct + rest.rows() * Math.pow(distinct / summary.rows(), 2));
    }
    return new Estimate.Column(
            distinct,
            distribution.nullFraction(),
            wider ? Math.min(min, others.min()) : min,
            wider ? Math.max(max, others.max()) : max,
            summary.averageBytes(),
            foundRows)
        .withSpread(
            Spread.known(
                wider
                    ? new Distribution(
                        distribution.nullFraction(), distribution.frequent(), Histogram.NONE)
                    : distribution));
  }

  private Distribution sample(int column) {
    try {
      return table.sample(files, column, session);
    } catch (IOException | UserException unreadable) {
      // The query reports the fault if it reads these rows.
      return Distribution.UNKNOWN;
    }
  }

  private static double orElse(double value, double otherwise) {
    return Double.isNaN(value) ? otherwise : value;
  }
}

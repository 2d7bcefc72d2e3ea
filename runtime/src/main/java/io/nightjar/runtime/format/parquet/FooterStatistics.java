package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.format.io.SampleStatistics;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a table from some of its footers, and from the dictionaries of its largest row group.
 */
final class FooterStatistics {
  private static final int RANGE_BYTES = 2 * Integer.BYTES;
  private static final int SOLVER_ROUNDS = 40;

  private final ParquetInput input;
  private final List<Footer> footers;
  private final Footer largestFile;
  private final RowGroup largest;
  private final double sampledRows;
  private final double rows;

  private FooterStatistics(
      ParquetInput input, List<Footer> footers, Footer largestFile, double scale) {
    this.input = input;
    this.footers = footers;
    this.largestFile = largestFile;
    this.largest =
        Collections.max(largestFile.rowGroups(), Comparator.comparingLong(RowGroup::getNum_rows));
    this.sampledRows = footers.stream().mapToDouble(FooterStatistics::rowsOf).sum();
    this.rows = sampledRows * scale;
  }

  /** Estimates files that are {@code scale} times as large as those of the footers. */
  static Statistics estimate(
      Configuration configuration, List<Footer> footers, double scale, List<Field> schema)
      throws IOException {
    Footer largestFile =
        footers.stream()
            .filter(footer -> rowsOf(footer) > 0)
            .max(Comparator.comparingDouble(FooterStatistics::rowsOf))
            .orElse(null);
    if (largestFile == null) {
      return SampleStatistics.empty(schema);
    }
    try (ParquetInput input = new ParquetInput(configuration, largestFile.file())) {
      FooterStatistics table = new FooterStatistics(input, footers, largestFile, scale);
      List<Statistics.Column> columns = new ArrayList<>();
      for (Field column : schema) {
        columns.add(table.describe(column));
      }
      return new Statistics(table.rows, columns);
    }
  }

  private static double rowsOf(Footer footer) {
    return footer.rowGroups().stream().mapToDouble(group -> (double) group.num_rows).sum();
  }

  private Statistics.Column describe(Field column) throws IOException {
    try {
      return estimate(column);
    } catch (RuntimeException unreadable) {
      // Estimates cover every column. Only a query that reads this one should fail.
      return new Statistics.Column(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Long.BYTES);
    }
  }

  private Statistics.Column estimate(Field column) throws IOException {
    double nulls = 0;
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (Footer footer : footers) {
      for (RowGroup group : footer.rowGroups()) {
        ChunkBounds bounds = ChunkBounds.of(footer, group, column);
        nulls += (double) Math.max(0, bounds.nulls());
        if (bounds.nulls() != bounds.rows()) {
          min = Math.min(min, number(bounds.min()));
          max = Math.max(max, number(bounds.max()));
        }
      }
    }
    double nullFraction = nulls / sampledRows;
    FileColumn stored = largestFile.root().child(column.name()).orElse(null);
    if (stored == null || nullFraction == 1) {
      return new Statistics.Column(nullFraction, 0, Double.NaN, Double.NaN, Long.BYTES);
    }
    if (!stored.isLeaf()) {
      double bytes =
          stored.leaves().stream()
              .mapToDouble(
                  leaf ->
                      (double)
                          Math.max(
                              chunk(leaf).total_uncompressed_size,
                              Long.BYTES * chunk(leaf).num_values))
              .sum();
      return new Statistics.Column(
          Double.NaN,
          rows,
          Double.NaN,
          Double.NaN,
          RANGE_BYTES + bytes / (double) largest.num_rows);
    }
    double distinct = distinct(column, stored, 1 - nullFraction, max - min);
    return new Statistics.Column(
        nullFraction, Math.max(1, distinct), min, max, width(column.type(), stored));
  }

  private static double number(@Nullable Object bound) {
    return bound instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private ColumnMetaData chunk(FileColumn leaf) {
    return largest.columns.get(leaf.chunk()).meta_data;
  }

  private double width(DataType type, FileColumn leaf) throws IOException {
    if (type.storage() != Storage.BYTES) {
      return type.storage() == Storage.WIDE ? 2 * Long.BYTES : Long.BYTES;
    }
    PageHeader dictionary = dictionary(leaf);
    double stored =
        dictionary == null
            ? chunk(leaf).total_uncompressed_size / (double) largest.num_rows
            : dictionary.uncompressed_page_size
                / Math.max(1.0, dictionary.dictionary_page_header.num_values);
    return RANGE_BYTES + Math.max(0, stored - Integer.BYTES);
  }

  private double distinct(Field column, FileColumn leaf, double presentFraction, double range)
      throws IOException {
    double values = rows * presentFraction;
    double limit =
        column.type().storage() == Storage.LONG && !Double.isNaN(range)
            ? Math.min(values, range + 1)
            : values;
    double inGroup = distinctInGroup(leaf);
    if (Double.isNaN(inGroup)) {
      return column.type().isIntegral() && limit > values / 2
          ? Math.min(limit, values * runFraction(column))
          : limit;
    }
    double groupValues = (double) largest.num_rows * presentFraction;
    ChunkBounds bounds = ChunkBounds.of(largestFile, largest, column);
    double groupRange = number(bounds.max()) - number(bounds.min());
    if (groupRange < range * 0.75) {
      // The table is clustered by this column, so other row groups hold other values.
      return Math.min(
          limit, inGroup * Math.min(values / groupValues, (range + 1) / (groupRange + 1)));
    }
    return Math.min(limit, population(inGroup, groupValues, values));
  }

  /** How many equally likely values there are if some draws showed so many of them. */
  private static double population(double seen, double draws, double total) {
    double low = seen;
    double high = Math.max(seen, seen * total / draws);
    if (draws < total) {
      for (int round = 0; round < SOLVER_ROUNDS; round++) {
        double middle = (low + high) / 2;
        if (-middle * Math.expm1(-draws / middle) < seen) {
          low = middle;
        } else {
          high = middle;
        }
      }
    }
    return low;
  }

  private double distinctInGroup(FileColumn leaf) throws IOException {
    ColumnMetaData chunk = chunk(leaf);
    if (chunk.statistics != null && chunk.statistics.distinct_count > 0) {
      return (double) chunk.statistics.distinct_count;
    }
    PageHeader dictionary = dictionary(leaf);
    boolean fellBack =
        chunk.encoding_stats != null
            && chunk.encoding_stats.stream()
                .anyMatch(
                    pages ->
                        pages.page_type != PageType.DICTIONARY_PAGE && !isCoded(pages.encoding));
    return dictionary == null || fellBack
        ? Double.NaN
        : dictionary.dictionary_page_header.num_values;
  }

  private static boolean isCoded(Encoding encoding) {
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }

  private @Nullable PageHeader dictionary(FileColumn leaf) throws IOException {
    if (chunk(leaf).encodings.stream().noneMatch(FooterStatistics::isCoded)) {
      return null;
    }
    PageReader pages = new PageReader(input);
    pages.start(chunk(leaf));
    PageHeader header = pages.nextHeader();
    return header.isSetDictionary_page_header() ? header : null;
  }

  /**
   * The share of the first rows that differ from the one before. It tells a key from a sorted
   * foreign key.
   */
  private double runFraction(Field column) throws IOException {
    ColumnReader reader = ColumnReader.create(input, largestFile.root(), column);
    reader.start(largest);
    int count = Math.min(reader.available(), Batch.TARGET_ROWS);
    LongVector sample = (LongVector) reader.read(count);
    int runs = 1;
    for (int row = 1; row < count; row++) {
      runs += sample.isNull(row) || sample.values()[row] != sample.values()[row - 1] ? 1 : 0;
    }
    return runs / (double) count;
  }
}

package io.nightjar.runtime.statistics;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** What was gathered about some rows, column by column. It shapes estimates and never answers. */
public record Summary(long rows, List<ColumnSummary> columns) {

  /** The summary of all the rows of one or more summaries of the same columns. */
  public static Summary merge(List<Summary> parts) {
    return new Summary(
        parts.stream().mapToLong(Summary::rows).sum(),
        IntStream.range(0, parts.get(0).columns.size())
            .mapToObj(column -> merge(parts, column))
            .toList());
  }

  /** One column of what {@link #merge(List)} gives. */
  public static ColumnSummary merge(List<Summary> parts, int column) {
    return ColumnSummary.merge(parts.stream().map(part -> part.columns.get(column)).toList());
  }

  public void write(DataOutputStream output) throws IOException {
    output.writeLong(rows);
    Encoding.writeList(output, columns, Summary::writeColumn);
  }

  public static Summary read(DataInputStream input) throws IOException {
    long rows = input.readLong();
    return new Summary(rows, Encoding.readList(input, column -> readColumn(column, rows)));
  }

  private static void writeColumn(DataOutputStream output, ColumnSummary column)
      throws IOException {
    Encoding.writeDistribution(output, column.distribution());
    Encoding.writeValue(output, column.min());
    Encoding.writeValue(output, column.max());
    output.writeDouble(column.averageBytes());
    DistinctCount counted = column.counted();
    output.writeBoolean(counted != null);
    if (counted != null) {
      output.writeDouble(counted.estimate());
      Encoding.writeBytes(output, counted.all());
      Encoding.writeBytes(output, counted.chosen());
    }
  }

  private static ColumnSummary readColumn(DataInputStream input, long rows) throws IOException {
    return new ColumnSummary(
        (double) rows,
        Encoding.readDistribution(input),
        (Number) Encoding.readValue(input),
        (Number) Encoding.readValue(input),
        input.readDouble(),
        input.readBoolean()
            ? new DistinctCount(
                input.readDouble(), Encoding.readBytes(input), Encoding.readBytes(input))
            : null);
  }
}

package io.nightjar.runtime.statistics;

import io.nightjar.runtime.value.ValueOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What was gathered about one column.
 *
 * @param min boxed, like the maximum; absent unless the values are stored as longs or doubles
 * @param averageBytes the width of a value in memory
 * @param counted absent for a nested type
 */
public record ColumnSummary(
    double rows,
    Distribution distribution,
    @Nullable Number min,
    @Nullable Number max,
    double averageBytes,
    @Nullable DistinctCount counted) {

  static ColumnSummary merge(List<ColumnSummary> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    double[] rows = parts.stream().mapToDouble(ColumnSummary::rows).toArray();
    double total = Arrays.stream(rows).sum();
    List<DistinctCount> counts =
        parts.stream().map(ColumnSummary::counted).filter(Objects::nonNull).toList();
    return new ColumnSummary(
        total,
        Distribution.merge(parts.stream().map(ColumnSummary::distribution).toList(), rows),
        parts.stream()
            .map(ColumnSummary::min)
            .filter(Objects::nonNull)
            .min(ValueOrder::compareBoxed)
            .orElse(null),
        parts.stream()
            .map(ColumnSummary::max)
            .filter(Objects::nonNull)
            .max(ValueOrder::compareBoxed)
            .orElse(null),
        parts.stream().mapToDouble(part -> part.averageBytes * part.rows).sum() / total,
        counts.isEmpty() ? null : DistinctCount.merge(counts));
  }

  public double nulls() {
    return Math.rint(rows * distribution.nullFraction());
  }

  /** How many different values it has, within what its rows and its range allow. */
  public double distinct() {
    double limit = rows - nulls();
    if (min instanceof Long least && max instanceof Long greatest && greatest - least >= 0) {
      limit = Math.min(limit, (double) (greatest - least) + 1);
    }
    return counted == null ? limit : Math.min(limit, Math.rint(counted.estimate()));
  }
}

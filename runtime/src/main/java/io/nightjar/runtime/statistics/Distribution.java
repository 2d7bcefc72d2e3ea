package io.nightjar.runtime.statistics;

import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a column's rows are spread over its values.
 *
 * @param frequent the most frequent first
 * @param histogram of all its values, the frequent ones too
 */
public record Distribution(double nullFraction, List<Frequent> frequent, Histogram histogram)
    implements Serializable {
  public static final Distribution UNKNOWN = new Distribution(0, List.of(), Histogram.NONE);

  /** A sample of this size shows even the rarest frequent value about 16 times. */
  public static final int SAMPLE_ROWS = 4096;

  private static final double MIN_SHARE = 1.0 / 256;
  private static final int MAX_FREQUENT = 32;
  private static final int MAX_VALUE_BYTES = 256;

  /** A boxed value, and the share of the rows that have it. */
  public record Frequent(Object value, double share) implements Serializable {}

  /** The distribution that a sample shows. Of a nested type it tells only the NULLs. */
  public static Distribution of(Vector sample) {
    boolean nested = sample instanceof ArrayVector || sample instanceof StructVector;
    Map<Object, Integer> counts = new HashMap<>();
    int nulls = 0;
    for (int row = 0; row < sample.size(); row++) {
      if (sample.isNull(row)) {
        nulls++;
      } else if (!nested) {
        counts.merge(sample.get(row), 1, Integer::sum);
      }
    }
    double rows = Math.max(1, sample.size());
    Map<Object, Double> shares = new HashMap<>();
    for (Map.Entry<Object, Integer> entry : counts.entrySet()) {
      if (entry.getValue() > 1) {
        shares.put(entry.getKey(), entry.getValue() / rows);
      }
    }
    return new Distribution(nulls / rows, mostFrequent(shares), Histogram.of(sample));
  }

  /** The distribution of several sets of rows together, given how many each holds. */
  public static Distribution merge(List<Distribution> parts, double[] rows) {
    double total = Math.max(1, Arrays.stream(rows).sum());
    double nullFraction = 0;
    double[] values = new double[rows.length];
    Map<Object, Double> shares = new HashMap<>();
    for (int index = 0; index < rows.length; index++) {
      Distribution part = parts.get(index);
      double weight = rows[index] / total;
      nullFraction += weight * part.nullFraction;
      values[index] = rows[index] * (1 - part.nullFraction);
      for (Frequent value : part.frequent) {
        shares.merge(value.value(), weight * value.share(), Double::sum);
      }
    }
    return new Distribution(
        nullFraction,
        mostFrequent(shares),
        Histogram.merge(parts.stream().map(Distribution::histogram).toList(), values));
  }

  /** The distribution of a column that holds one boxed value throughout. */
  public static Distribution ofConstant(@Nullable Object value) {
    return value == null
        ? new Distribution(1, List.of(), Histogram.NONE)
        : new Distribution(0, List.of(new Frequent(value, 1)), Histogram.NONE);
  }

  private static List<Frequent> mostFrequent(Map<Object, Double> shares) {
    List<Frequent> frequent = new ArrayList<>();
    for (Map.Entry<Object, Double> entry : shares.entrySet()) {
      Object value = entry.getKey();
      if (entry.getValue() >= MIN_SHARE
          && !(value instanceof Bytes text && text.length() > MAX_VALUE_BYTES)) {
        // A view would keep the whole sample alive.
        frequent.add(
            new Frequent(
                value instanceof Bytes view ? Bytes.of(view.toArray()) : value, entry.getValue()));
      }
    }
    frequent.sort(
        (first, second) ->
            first.share() == second.share()
                ? ValueOrder.compareBoxed(first.value(), second.value())
                : Double.compare(second.share(), first.share()));
    return List.copyOf(frequent.subList(0, Math.min(MAX_FREQUENT, frequent.size())));
  }

  /** The distribution of the rows that have one of some values, and are this share of all. */
  public Distribution among(Predicate<Object> values, double share) {
    List<Frequent> kept = new ArrayList<>();
    for (Frequent value : frequent) {
      if (values.test(value.value())) {
        kept.add(new Frequent(value.value(), Math.min(1, value.share() / share)));
      }
    }
    return new Distribution(0, kept, Histogram.NONE);
  }

  /** The distribution of the rows whose value lies in a closed range. */
  public Distribution within(double from, double to) {
    if (!histogram.isKnown()) {
      return UNKNOWN;
    }
    Distribution kept =
        among(
            value ->
                value instanceof Number number
                    && number.doubleValue() >= from
                    && number.doubleValue() <= to,
            histogram.share(from, to) * (1 - nullFraction));
    return new Distribution(0, kept.frequent, histogram.within(from, to));
  }

  /** The distribution of the rows that are not NULL. */
  public Distribution withoutNulls() {
    return new Distribution(0, among(value -> true, 1 - nullFraction).frequent, histogram);
  }
}

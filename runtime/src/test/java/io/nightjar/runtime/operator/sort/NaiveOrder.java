package io.nightjar.runtime.operator.sort;

import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.value.ValueOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Orders boxed rows the slow and evident way. */
public final class NaiveOrder {
  private NaiveOrder() {}

  /** The first columns, each in a random direction. */
  public static List<SortKey> randomKeys(int count, Random random) {
    return IntStream.range(0, count)
        .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
        .toList();
  }

  public static Comparator<List<Object>> of(List<SortKey> order) {
    Comparator<List<Object>> rows = (unusedLeft, unusedRight) -> 0;
    for (SortKey key : order) {
      Comparator<Object> values = ValueOrder::compareBoxed;
      values = key.descending() ? values.reversed() : values;
      rows =
          rows.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return rows;
  }
}

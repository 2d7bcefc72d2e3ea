package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.operator.sort.NaiveOrder;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.value.ValueOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Window functions over one sorted partition of boxed rows, straight from their definitions. */
record NaiveWindow(List<List<Object>> rows, List<SortKey> order) {
  Object evaluate(WindowCall call, int row) {
    AggregateFunction function = call.function();
    List<Object> column =
        rows.stream()
            .map(each -> call.arguments().isEmpty() ? 1L : each.get(call.arguments().get(0)))
            .toList();
    List<Object> frame =
        IntStream.range(0, rows.size())
            .filter(other -> side(call.frame(), call.frame().start(), other, row) >= 0)
            .filter(other -> side(call.frame(), call.frame().end(), other, row) <= 0)
            .mapToObj(column::get)
            .toList();
    List<Object> present = present(frame);
    return switch (function.name()) {
      case "row_number" -> row + 1L;
      case "rank" -> before(row).count() + 1;
      case "dense_rank" -> before(row).filter(i -> i == 0 || compare(i - 1, i) != 0).count() + 1;
      case "percent_rank" -> rows.size() == 1 ? 0.0 : before(row).count() / (rows.size() - 1.0);
      case "cume_dist" ->
          IntStream.range(0, rows.size()).filter(i -> compare(i, row) <= 0).count()
              / (double) rows.size();
      case "ntile" ->
          LongStream.range(0, rows.size())
              .map(dealt -> dealt % WindowFunctions.count(function) + 1)
              .sorted()
              .toArray()[row];
      case "lag" -> shifted(call, column, row, -WindowFunctions.count(function));
      case "lead" -> shifted(call, column, row, WindowFunctions.count(function));
      case "nth_value" ->
          at(
              WindowFunctions.ignoresNulls(function) ? present : frame,
              WindowFunctions.count(function) - 1,
              null);
      case "count" -> (long) present.size();
      case "sum" -> present.stream().reduce((a, b) -> (Long) a + (Long) b).orElse(null);
      case "min" -> present.stream().min(ValueOrder::compareBoxed).orElse(null);
      case "first" -> at(frame, 0, null);
      case "last" -> at(present, present.size() - 1L, null);
      case "collect_list" -> present;
      default -> throw new IllegalArgumentException(function.name());
    };
  }

  /** Whether another row lies before, at or after a bound of a row's frame. */
  private int side(WindowCall.Frame frame, WindowCall.Bound bound, int other, int row) {
    if (bound instanceof WindowCall.Offset offset) {
      return frame.byRows() ? Long.compare(other, row + offset.rows()) : compare(other, row);
    }
    if (bound instanceof WindowCall.Boundary boundary) {
      List<Object> edge = new ArrayList<>(rows.get(row));
      edge.set(order.get(0).column(), edge.get(boundary.column()));
      return NaiveOrder.of(order).compare(rows.get(other), edge);
    }
    return 0;
  }

  private Object shifted(WindowCall call, List<Object> column, int row, long distance) {
    if (distance == 0) {
      return column.get(row);
    }
    List<Object> path =
        new ArrayList<>(
            distance < 0 ? column.subList(0, row) : column.subList(row + 1, rows.size()));
    if (distance < 0) {
      Collections.reverse(path);
    }
    return at(
        WindowFunctions.ignoresNulls(call.function()) ? present(path) : path,
        Math.abs(distance) - 1,
        call.arguments().size() > 1 ? rows.get(row).get(call.arguments().get(1)) : null);
  }

  private IntStream before(int row) {
    return IntStream.range(0, row).filter(other -> compare(other, row) < 0);
  }

  private int compare(int left, int right) {
    return NaiveOrder.of(order).compare(rows.get(left), rows.get(right));
  }

  private static List<Object> present(List<Object> values) {
    return values.stream().filter(Objects::nonNull).toList();
  }

  private static Object at(List<Object> values, long index, Object otherwise) {
    return index >= 0 && index < values.size() ? values.get((int) index) : otherwise;
  }
}

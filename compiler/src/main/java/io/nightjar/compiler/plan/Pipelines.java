package io.nightjar.compiler.plan;

import com.google.common.math.LongMath;
import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.ExpandRel;
import io.nightjar.compiler.algebra.ExpressionText;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.SortRel;
import io.nightjar.compiler.algebra.UnaryRel;
import io.nightjar.compiler.algebra.UnnestRel;
import io.nightjar.compiler.algebra.WindowRel;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Adds operators that run where their input's rows already are. */
final class Pipelines {
  private Pipelines() {}

  static Fragment filter(Fragment input, Filter filter) {
    Expr condition = Scalars.toExpr(filter.getCondition());
    return input.then(
        filter,
        () -> "filter " + ExpressionText.of(filter.getCondition(), filter.getInput()),
        node -> new PlanNode.Filter(node, condition));
  }

  static Fragment project(Fragment input, RelNode output, List<RexNode> columns) {
    List<Expr> expressions = toExprs(columns);
    Supplier<String> text =
        () ->
            "project "
                + columns.stream()
                    .map(column -> ExpressionText.of(column, input.relation()))
                    .collect(Collectors.joining(", "));
    return input
        .then(output, text, node -> new PlanNode.Project(node, expressions))
        .withColumnsFrom(
            columns.stream()
                .map(column -> column instanceof RexInputRef source ? source.getIndex() : -1)
                .toList());
  }

  static Fragment expand(Fragment input, ExpandRel expand) {
    List<List<Expr>> projections = expand.projections.stream().map(Pipelines::toExprs).toList();
    return input
        .then(
            expand,
            () -> "copy each row " + projections.size() + " times",
            node -> new PlanNode.Expand(node, projections))
        .withColumnsFrom(sources(expand));
  }

  static Fragment unnest(Fragment input, UnnestRel unnest) {
    return input.then(
        unnest,
        () -> "unnest " + names(input, List.of(unnest.column)),
        node -> new PlanNode.Unnest(node, unnest.column, unnest.outer));
  }

  /** One step of an aggregation, which gives the rows of {@code output}. */
  static Fragment aggregate(Fragment input, AggregateRel step, RelNode output) {
    Supplier<String> text =
        () -> {
          List<String> calls =
              Util.skip(step.getRowType().getFieldNames(), step.keys.size()).stream()
                  .distinct()
                  .toList();
          return (step.step == PlanNode.Step.COMPLETE
                  ? ""
                  : step.step.name().toLowerCase(Locale.ROOT) + " ")
              + (calls.isEmpty() ? "distinct" : "aggregate " + String.join(", ", calls))
              + (step.keys.isEmpty() ? "" : " by " + names(input, step.keys));
        };
    return input
        .then(output, text, node -> new PlanNode.Aggregate(node, step.step, step.keys, step.calls))
        .withColumnsFrom(sources(step));
  }

  static Fragment window(Fragment input, WindowRel window) {
    Supplier<String> text =
        () ->
            "window "
                + String.join(
                    ", ", Util.last(window.getRowType().getFieldNames(), window.calls.size()))
                + (window.partitionKeys.isEmpty()
                    ? ""
                    : " for each " + names(input, window.partitionKeys))
                + by(input, window.order);
    return input.then(
        window,
        text,
        node -> new PlanNode.Window(node, window.partitionKeys, window.order, window.calls));
  }

  static Fragment sort(Fragment input, RelNode output, List<SortKey> order) {
    return input.then(
        output, () -> "sort" + by(input, order), node -> new PlanNode.Sort(node, order));
  }

  /** The first rows of each task in an order, or as they come. */
  static Fragment first(
      Fragment input, RelNode output, List<SortKey> order, long offset, long count) {
    long end = LongMath.saturatedAdd(offset, count);
    String skipped = offset == 0 ? "" : " after " + offset;
    String kept = count == SortRel.NO_LIMIT ? "all rows" : "first " + count;
    Fragment ordered =
        order.isEmpty()
            ? input
            : input.then(
                output,
                () -> "first " + end + by(input, order),
                node -> new PlanNode.TopN(node, order, end));
    return order.isEmpty() || offset > 0
        ? ordered.then(
            output, () -> kept + skipped, node -> new PlanNode.Limit(node, offset, count))
        : ordered;
  }

  private static List<Integer> sources(UnaryRel operator) {
    return IntStream.range(0, Relations.width(operator))
        .map(operator::filterableSource)
        .boxed()
        .toList();
  }

  private static List<Expr> toExprs(List<RexNode> columns) {
    return columns.stream().map(Scalars::toExpr).toList();
  }

  private static String names(Fragment input, List<Integer> columns) {
    return ExpressionText.list(columns, input.relation().getRowType().getFieldNames());
  }

  private static String by(Fragment input, List<SortKey> order) {
    return order.isEmpty()
        ? ""
        : order.stream()
            .map(key -> names(input, List.of(key.column())) + (key.descending() ? " DESC" : ""))
            .collect(Collectors.joining(", ", " by ", ""));
  }
}

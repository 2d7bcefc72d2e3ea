package io.nightjar.compiler.algebra;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Applies an operator separately to each group of its input. */
final class Grouping {
  private Grouping() {}

  /**
   * The operator's columns, then the group's.
   *
   * @param input the operator's input, with the columns that name the group appended
   */
  static RelNode perGroup(UnaryRel operator, RelNode input, Aggregations aggregations) {
    int inputWidth = Relations.width(operator.getInput());
    List<Integer> group = Relations.range(inputWidth, Relations.width(input));
    if (operator instanceof AggregateRel aggregate) {
      RelNode grouped =
          new AggregateRel(input, Relations.concat(aggregate.keys, group), aggregate.calls);
      return moveToEnd(grouped, aggregate.keys.size(), group.size());
    }
    if (operator instanceof WindowRel window) {
      RelNode grouped =
          new WindowRel(
              input, Relations.concat(window.partitionKeys, group), window.order, window.calls);
      return moveToEnd(grouped, inputWidth, group.size());
    }
    if (operator instanceof ExpandRel expand) {
      List<RexNode> kept = Util.skip(Scalars.columns(input), inputWidth);
      return new ExpandRel(
          input,
          expand.projections.stream().map(columns -> Relations.concat(columns, kept)).toList());
    }
    if (operator instanceof SortRel sort) {
      return sort.dropsRows()
          ? limitEachGroup(sort, aggregations.numberRows(input, group, sort.order))
          : input;
    }
    return moveToEnd(operator.over(input, IntUnaryOperator.identity()), inputWidth, group.size());
  }

  private static RelNode limitEachGroup(SortRel sort, RelNode numbered) {
    int last = Relations.width(numbered) - 1;
    RexNode number = Scalars.column(numbered, last);
    List<RexNode> within =
        List.of(
            Scalars.condition(Forms.GREATER, number, rowNumber(sort.offset)),
            Scalars.condition(Forms.LESS_OR_EQUAL, number, rowNumber(sort.end())));
    return Relations.firstColumns(Relations.filter(numbered, within), last);
  }

  private static RexNode rowNumber(long number) {
    return Scalars.constant(Expr.Literal.ofInt((int) Math.min(number, Integer.MAX_VALUE)));
  }

  private static RelNode moveToEnd(RelNode relation, int from, int count) {
    List<Integer> order = new ArrayList<>(Relations.range(0, Relations.width(relation)));
    Collections.rotate(order.subList(from, order.size()), -count);
    return Relations.select(relation, order);
  }
}

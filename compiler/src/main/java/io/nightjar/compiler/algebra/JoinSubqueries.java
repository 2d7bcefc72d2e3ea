package io.nightjar.compiler.algebra;

import io.nightjar.runtime.error.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds an outer, semi or anti join whose condition has subqueries, each about one side. */
final class JoinSubqueries extends RexShuttle {
  private final List<Subquery> subqueries;
  private final int leftWidth;
  private final int pairWidth;
  private final List<RexNode> leftSubqueries = new ArrayList<>();
  private final List<RexNode> rightSubqueries = new ArrayList<>();
  private final RelNode left;
  private final RelNode right;

  JoinSubqueries(RelNode left, RelNode right, List<Subquery> subqueries) {
    this.left = left;
    this.right = right;
    this.subqueries = subqueries;
    leftWidth = Relations.width(left);
    pairWidth = leftWidth + Relations.width(right);
  }

  RelNode join(JoinRelType type, RexNode condition, Aggregations aggregations) {
    // Until both sides' widths are known, answers are numbered after the pair, left ones even.
    RexNode numbered = condition.accept(this);
    RelNode wideLeft = withAnswers(left, leftSubqueries, subqueries::get, aggregations);
    RelNode wideRight = withAnswers(right, rightSubqueries, this::overRightSide, aggregations);
    int added = leftSubqueries.size();
    IntUnaryOperator position =
        column -> {
          int answer = column - pairWidth;
          if (answer < 0) {
            return column < leftWidth ? column : column + added;
          }
          return (answer % 2 == 0 ? leftWidth : pairWidth + added) + answer / 2;
        };
    RelNode joined =
        Relations.join(wideLeft, wideRight, type, List.of(Scalars.remap(numbered, position)));
    return Relations.select(
        joined,
        IntStream.range(0, type.projectsRight() ? pairWidth : leftWidth)
            .map(position)
            .boxed()
            .toList());
  }

  @Override
  public RexNode visitCall(RexCall call) {
    if (!Placeholders.isSubquery(call)) {
      return super.visitCall(call);
    }
    ImmutableBitSet used = columnsUsed(call);
    if (used.length() <= leftWidth) {
      leftSubqueries.add(call);
      return new RexInputRef(pairWidth + 2 * leftSubqueries.size() - 2, call.getType());
    }
    if (used.nextSetBit(0) < leftWidth) {
      throw new UserException(
          "a subquery in the ON clause of an outer, semi or anti join may refer to only one side of it; move it to WHERE or split it");
    }
    rightSubqueries.add(RexUtil.shift(call, -leftWidth));
    return new RexInputRef(pairWidth + 2 * rightSubqueries.size() - 1, call.getType());
  }

  private ImmutableBitSet columnsUsed(RexNode expression) {
    ImmutableBitSet used =
        expression instanceof RexInputRef column
            ? ImmutableBitSet.of(column.getIndex())
            : ImmutableBitSet.of();
    if (Placeholders.isSubquery(expression)) {
      Subquery subquery = subqueries.get(Placeholders.subqueryNumber(expression));
      used = new OuterReferences(subquery.correlation()).columnsIn(subquery.relation());
    }
    for (RexNode operand : Scalars.operands(expression)) {
      used = used.union(columnsUsed(operand));
    }
    return used;
  }

  private Subquery overRightSide(int number) {
    Subquery subquery = subqueries.get(number);
    OuterReferences references = new OuterReferences(subquery.correlation());
    RelNode shifted =
        references.replace(
            subquery.relation(), (column, type) -> references.reference(column - leftWidth, type));
    return new Subquery(subquery.kind(), shifted, subquery.correlation());
  }

  private static RelNode withAnswers(
      RelNode side,
      List<RexNode> calls,
      IntFunction<Subquery> subqueries,
      Aggregations aggregations) {
    SubqueryRemover remover = new SubqueryRemover(side, subqueries, aggregations);
    List<RexNode> columns = Scalars.columns(side);
    columns.addAll(remover.visitList(calls));
    return Relations.project(remover.relation(), columns);
  }
}

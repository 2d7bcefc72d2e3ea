package io.nightjar.compiler.algebra;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/** Replaces the subqueries in expressions over one relation by joining their answers to it. */
final class SubqueryRemover extends RexShuttle {
  private static final RexNode ZERO = Scalars.constant(Expr.Literal.ofBigint(0));
  private static final RexNode ONE = Scalars.constant(Expr.Literal.ofBigint(1));
  private static final String TOO_MANY_ROWS =
      "a subquery used as a value gave more than one row; aggregate it or add LIMIT 1";

  private final IntFunction<Subquery> subqueries;
  private final Aggregations aggregations;
  private final Map<RexNode, RexNode> answers = new HashMap<>();
  private RelNode current;

  SubqueryRemover(RelNode input, IntFunction<Subquery> subqueries, Aggregations aggregations) {
    this.subqueries = subqueries;
    this.aggregations = aggregations;
    current = input;
  }

  /** The input, followed by the columns that the expressions visited so far now read. */
  RelNode relation() {
    return current;
  }

  /** Keeps the rows that meet a condition, by a semi or anti join where it is a subquery. */
  void require(RexNode condition) {
    boolean negated = condition.isA(SqlKind.NOT);
    RexNode test = negated ? Scalars.operands(condition).get(0) : condition;
    if (!Placeholders.isSubquery(test) || subqueryOf(test).kind() == Subquery.Kind.SCALAR) {
      keep(condition.accept(this));
      return;
    }
    Subquery subquery = subqueryOf(test);
    List<RexNode> values = visitList(Placeholders.subqueryValues(test));
    List<RexNode> equalities = new ArrayList<>();
    for (RexNode value : values) {
      equalities.add(
          Scalars.condition(
              Forms.EQUAL,
              value,
              new RexInputRef(Relations.width(current) + equalities.size(), value.getType())));
    }
    current =
        decorrelator(subquery)
            .join(subquery.relation(), negated ? JoinRelType.ANTI : JoinRelType.SEMI, equalities);
    if (negated && !values.isEmpty()) {
      keep(Scalars.condition(Forms.NOT, mightMatch(subquery, values)));
    }
  }

  @Override
  public RexNode visitCall(RexCall call) {
    if (!Placeholders.isSubquery(call)) {
      // An answer may itself be an OR, and Calcite wants nested ones flattened.
      return call.isA(SqlKind.OR)
          ? Scalars.or(visitList(call.getOperands()))
          : super.visitCall(call);
    }
    RexNode answer = answers.get(call);
    if (answer == null) {
      Subquery subquery = subqueryOf(call);
      answer =
          switch (subquery.kind()) {
            case SCALAR -> scalar(subquery);
            case EXISTS -> exists(subquery, subquery.relation());
            case IN -> in(subquery, visitList(Placeholders.subqueryValues(call)));
          };
      answers.put(call, answer);
    }
    return answer;
  }

  private RexNode scalar(Subquery subquery) {
    RelNode relation = subquery.relation();
    if (Decorrelator.isOneRow(relation)) {
      return attach(subquery, relation).get(0);
    }
    List<RexNode> found =
        attachAggregates(
            subquery,
            relation,
            List.of(
                aggregations.count(relation, List.of()),
                aggregations.call("first", relation, List.of(0), List.of(), -1)));
    DataType type = SqlType.typeOf(found.get(1));
    Expr failure =
        Casts.explicit(
            Functions.call(
                "raise_error", List.of(Expr.Literal.ofString(TOO_MANY_ROWS)), Session.DEFAULT),
            type,
            Session.DEFAULT);
    return Scalars.call(
        Forms.CASE,
        type,
        List.of(
            Scalars.condition(Forms.GREATER, found.get(0), ONE),
            Scalars.toRex(failure),
            found.get(1)));
  }

  private RexNode exists(Subquery subquery, RelNode relation) {
    RexNode count =
        attachAggregates(subquery, relation, List.of(aggregations.count(relation, List.of())))
            .get(0);
    return Scalars.condition(Forms.GREATER, count, ZERO);
  }

  private RexNode in(Subquery subquery, List<RexNode> values) {
    RexNode matches =
        exists(
            subquery,
            rowsLike(
                subquery,
                values,
                (value, column) -> Scalars.condition(Forms.EQUAL, column, value)));
    RexNode unknown =
        Scalars.and(List.of(mightMatch(subquery, values), Scalars.nullOf(DataType.BOOLEAN)));
    return Scalars.or(List.of(matches, unknown));
  }

  /** For values that equal no row of an IN subquery: whether a NULL leaves some row in doubt. */
  private RexNode mightMatch(Subquery subquery, List<RexNode> values) {
    if (values.size() > 1) {
      return exists(
          subquery,
          rowsLike(
              subquery,
              values,
              (value, column) ->
                  Scalars.call(
                      Forms.COALESCE,
                      DataType.BOOLEAN,
                      List.of(Scalars.condition(Forms.EQUAL, column, value), Scalars.TRUE))));
    }
    RelNode relation = subquery.relation();
    List<RexNode> counts =
        attachAggregates(
            subquery,
            relation,
            List.of(
                aggregations.count(relation, List.of()), aggregations.count(relation, List.of(0))));
    return Scalars.or(
        List.of(
            Scalars.condition(Forms.GREATER, counts.get(0), counts.get(1)),
            Scalars.and(
                List.of(
                    Scalars.condition(Forms.GREATER, counts.get(0), ZERO),
                    Scalars.condition(Forms.IS_NULL, values.get(0))))));
  }

  /** The subquery's rows in which each column passes a test against its outer value. */
  private RelNode rowsLike(Subquery subquery, List<RexNode> values, BinaryOperator<RexNode> test) {
    OuterReferences references = new OuterReferences(subquery.correlation());
    List<RexNode> conjuncts = new ArrayList<>();
    for (RexNode value : values) {
      conjuncts.add(
          test.apply(
              references.fromOuterRow(value),
              Scalars.column(subquery.relation(), conjuncts.size())));
    }
    return Relations.filter(subquery.relation(), conjuncts);
  }

  private List<RexNode> attachAggregates(
      Subquery subquery, RelNode relation, List<PlanNode.AggregateCall> calls) {
    return attach(subquery, new AggregateRel(relation, List.of(), calls));
  }

  private List<RexNode> attach(Subquery subquery, RelNode oneRow) {
    int width = Relations.width(current);
    current = decorrelator(subquery).join(oneRow, JoinRelType.INNER, List.of());
    return Util.skip(Scalars.columns(current), width);
  }

  private void keep(RexNode condition) {
    current = Relations.filter(current, List.of(condition));
  }

  private Decorrelator decorrelator(Subquery subquery) {
    return new Decorrelator(current, subquery.correlation(), aggregations);
  }

  private Subquery subqueryOf(RexNode placeholder) {
    return subqueries.apply(Placeholders.subqueryNumber(placeholder));
  }
}

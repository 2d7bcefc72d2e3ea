package io.nightjar.compiler.algebra;

import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.plan.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Joins a correlated relation to the rows that it refers to.
 *
 * <p>Correlated conditions are lifted until they become the join's, so no input is read twice. Only
 * the part of a relation where that fails is computed through a {@link DomainJoin}.
 */
final class Decorrelator {
  /**
   * A relation without outer references: the original's columns, then any that the conditions need.
   * An outer row's share of it is the rows that meet the conditions.
   */
  private record Lifted(RelNode relation, List<RexNode> conditions) {}

  private final RelNode outer;
  private final int outerWidth;
  private final OuterReferences references;
  private final Aggregations aggregations;

  Decorrelator(RelNode outer, Correlation correlation, Aggregations aggregations) {
    this.outer = Relations.repeatable(outer);
    this.aggregations = aggregations;
    outerWidth = Relations.width(outer);
    references = new OuterReferences(correlation);
  }

  /** Whether a relation has one row whatever the data. */
  static boolean isOneRow(RelNode relation) {
    if (relation instanceof Project project) {
      return isOneRow(project.getInput());
    }
    return (relation instanceof AggregateRel aggregate && aggregate.keys.isEmpty())
        || (relation instanceof ValuesRel values && values.rows.size() == 1);
  }

  /** A lateral join, with further conditions over the outer columns and then the relation's. */
  RelNode join(RelNode relation, JoinRelType type, List<RexNode> conjuncts) {
    if (isOneRow(relation)
        && (type == JoinRelType.INNER || (type == JoinRelType.LEFT && conjuncts.isEmpty()))) {
      return Relations.filter(attach(relation), conjuncts);
    }
    Lifted lifted = lift(relation);
    RelNode joined = join(lifted, type, conjuncts);
    return type.projectsRight()
        ? Relations.firstColumns(joined, outerWidth + Relations.width(relation))
        : joined;
  }

  private RelNode join(Lifted lifted, JoinRelType type, List<RexNode> conjuncts) {
    List<RexNode> all = new ArrayList<>();
    lifted.conditions().forEach(condition -> all.add(references.overJoin(condition, outerWidth)));
    all.addAll(conjuncts);
    boolean anyRowDecides = all.isEmpty() && !type.projectsRight();
    RelNode right =
        anyRowDecides ? new SortRel(lifted.relation(), List.of(), 0, 1) : lifted.relation();
    return Relations.join(outer, right, type, all);
  }

  /** Each outer row followed by the single row of the relation. */
  private RelNode attach(RelNode relation) {
    if (!references.occurIn(relation)) {
      return Relations.join(outer, relation, JoinRelType.INNER, List.of());
    }
    List<RexNode> columns = Scalars.columns(outer);
    if (relation instanceof Project project) {
      project.getProjects().forEach(column -> columns.add(references.overJoin(column, outerWidth)));
      return Relations.project(attach(project.getInput()), columns);
    }
    AggregateRel aggregate = (AggregateRel) relation;
    RelNode joined = join(liftThroughGroups(aggregate), JoinRelType.LEFT, List.of());
    for (PlanNode.AggregateCall call : aggregate.calls) {
      columns.add(
          Aggregations.orValueOfNoRows(Scalars.column(joined, columns.size()), call.function()));
    }
    return Relations.project(joined, columns);
  }

  private Lifted lift(RelNode relation) {
    if (!references.occurIn(relation)) {
      return new Lifted(relation, List.of());
    }
    if (relation instanceof Filter filter) {
      Lifted input = lift(filter.getInput());
      List<RexNode> lifted = new ArrayList<>(input.conditions());
      List<RexNode> local = keepLocal(filter.getCondition(), lifted);
      return new Lifted(Relations.filter(input.relation(), local), lifted);
    }
    if (relation instanceof Project project && !references.occurAt(project)) {
      Lifted input = lift(project.getInput());
      List<Integer> needed = Scalars.columnsUsed(input.conditions()).asList();
      List<RexNode> columns = new ArrayList<>(project.getProjects());
      needed.forEach(column -> columns.add(Scalars.column(input.relation(), column)));
      return new Lifted(
          Relations.project(input.relation(), columns),
          Scalars.remap(
              input.conditions(), column -> Relations.width(project) + needed.indexOf(column)));
    }
    if (relation instanceof Join join && canLiftThrough(join)) {
      return liftThroughJoin(join);
    }
    if (relation instanceof UnaryRel operator && !isOneRow(operator)) {
      return liftThroughGroups(operator);
    }
    return throughDomain(relation);
  }

  /** Splits a condition: adds its correlated parts to a list and returns the others. */
  private List<RexNode> keepLocal(RexNode condition, List<RexNode> correlated) {
    List<RexNode> local = new ArrayList<>();
    for (RexNode conjunct : Scalars.conjuncts(condition)) {
      for (RexNode factor : Scalars.factors(conjunct)) {
        (references.occurIn(factor) ? correlated : local).add(factor);
      }
    }
    return local;
  }

  private boolean canLiftThrough(Join join) {
    return join.getJoinType() == JoinRelType.INNER
        || (join.getJoinType() != JoinRelType.FULL
            && !references.occurAt(join)
            && !references.occurIn(join.getRight()));
  }

  private Lifted liftThroughJoin(Join join) {
    Lifted left = lift(join.getLeft());
    Lifted right = lift(join.getRight());
    int leftWidth = Relations.width(join.getLeft());
    int liftedLeftWidth = Relations.width(left.relation());
    List<RexNode> lifted = new ArrayList<>(left.conditions());
    lifted.addAll(Scalars.remap(right.conditions(), column -> column + liftedLeftWidth));
    List<RexNode> local =
        keepLocal(
            RexUtil.shift(join.getCondition(), leftWidth, liftedLeftWidth - leftWidth), lifted);
    RelNode joined = Relations.join(left.relation(), right.relation(), join.getJoinType(), local);
    List<Integer> order = new ArrayList<>(Relations.range(0, Relations.width(joined)));
    Collections.rotate(order.subList(leftWidth, order.size()), leftWidth - liftedLeftWidth);
    return new Lifted(Relations.select(joined, order), Scalars.remap(lifted, order::indexOf));
  }

  /**
   * Lifts conditions that equate inner with outer values, by applying the operator to each group of
   * those inner values. An aggregation without keys thus loses its row for no input.
   */
  private Lifted liftThroughGroups(UnaryRel operator) {
    Lifted input = lift(operator.getInput());
    if (!input.conditions().stream()
        .allMatch(condition -> readsNoColumn(condition) || innerSide(condition) >= 0)) {
      input = throughDomain(operator.getInput());
    }
    int inputWidth = Relations.width(operator.getInput());
    List<RexNode> columns =
        new ArrayList<>(Scalars.columns(input.relation()).subList(0, inputWidth));
    List<RexNode> conditions = new ArrayList<>();
    for (RexNode condition : input.conditions()) {
      if (readsNoColumn(condition)) {
        conditions.add(condition);
        continue;
      }
      int side = innerSide(condition);
      RexNode inner = Scalars.operands(condition).get(side);
      RexNode key =
          new RexInputRef(Relations.width(operator) + columns.size() - inputWidth, inner.getType());
      conditions.add(
          Scalars.condition(
              Scalars.function(condition), key, Scalars.operands(condition).get(1 - side)));
      columns.add(inner);
    }
    return new Lifted(
        Grouping.perGroup(operator, Relations.project(input.relation(), columns), aggregations),
        conditions);
  }

  /** In an equality of an inner with an outer value, which operand is the inner one; else -1. */
  private int innerSide(RexNode condition) {
    if (Scalars.isEquality(condition)) {
      List<RexNode> operands = Scalars.operands(condition);
      for (int side = 0; side < 2; side++) {
        if (!references.occurIn(operands.get(side)) && readsNoColumn(operands.get(1 - side))) {
          return side;
        }
      }
    }
    return -1;
  }

  private static boolean readsNoColumn(RexNode expression) {
    return Scalars.columnsUsed(expression).isEmpty();
  }

  private Lifted throughDomain(RelNode relation) {
    List<Integer> outerColumns = references.columnsIn(relation).asList();
    RelNode pushed = new DomainJoin(references, aggregations, outer, outerColumns).push(relation);
    List<RexNode> conditions = new ArrayList<>();
    for (int outerColumn : outerColumns) {
      RexNode value = Scalars.column(pushed, Relations.width(relation) + conditions.size());
      conditions.add(
          Scalars.condition(
              Forms.NULL_SAFE_EQUAL,
              value,
              references.reference(outerColumn, SqlType.typeOf(value))));
    }
    return new Lifted(pushed, conditions);
  }
}

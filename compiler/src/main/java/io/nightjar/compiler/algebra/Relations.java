package io.nightjar.compiler.algebra;

import com.google.common.collect.ImmutableSet;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Builds and inspects relations whose expressions hold no subqueries. */
public final class Relations {
  private Relations() {}

  public static int width(RelNode relation) {
    return relation.getRowType().getFieldCount();
  }

  /** The numbers from {@code from} up to but not including {@code to}. */
  public static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  public static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  public static RelNode filter(RelNode input, List<RexNode> conjuncts) {
    RexNode condition = Scalars.and(conjuncts);
    return condition.equals(Scalars.TRUE)
        ? input
        : new LogicalFilter(
            input.getCluster(), input.getTraitSet(), input, condition, ImmutableSet.of());
  }

  /**
   * A projection, or the input itself if that is the same; one that only picks columns is merged.
   */
  public static RelNode project(RelNode input, List<RexNode> columns) {
    if (input instanceof Project below
        && columns.stream().allMatch(RexInputRef.class::isInstance)
        && below.getProjects().stream().allMatch(RexUtil::isDeterministic)) {
      return project(
          below.getInput(),
          columns.stream().map(column -> Scalars.inline(column, below.getProjects())).toList());
    }
    if (RexUtil.isIdentity(columns, input.getRowType())) {
      return input;
    }
    List<String> names = input.getRowType().getFieldNames();
    List<Field> fields = new ArrayList<>();
    for (RexNode column : columns) {
      fields.add(
          new Field(
              ExpressionText.asName(ExpressionText.of(column, names)), SqlType.typeOf(column)));
    }
    return new ProjectRel(input, columns, SqlType.row(fields));
  }

  public static RelNode select(RelNode input, List<Integer> columns) {
    return project(input, columns.stream().map(column -> Scalars.column(input, column)).toList());
  }

  public static RelNode firstColumns(RelNode input, int count) {
    return select(input, range(0, count));
  }

  /** The input's columns, then some more. */
  public static RelNode append(RelNode input, List<RexNode> more) {
    List<RexNode> columns = Scalars.columns(input);
    columns.addAll(more);
    return project(input, columns);
  }

  public static RelNode join(
      RelNode left, RelNode right, JoinRelType type, List<RexNode> conjuncts) {
    if (type != JoinRelType.RIGHT) {
      return new JoinRel(left, right, type, Scalars.and(conjuncts));
    }
    int leftWidth = width(left);
    int rightWidth = width(right);
    IntUnaryOperator mirror =
        column -> column < leftWidth ? column + rightWidth : column - leftWidth;
    RelNode mirrored =
        new JoinRel(right, left, JoinRelType.LEFT, Scalars.and(Scalars.remap(conjuncts, mirror)));
    return select(
        mirrored, IntStream.range(0, leftWidth + rightWidth).map(mirror).boxed().toList());
  }

  /** Conditions of a join under which the listed columns of its sides are equal or both NULL. */
  public static List<RexNode> sameValues(
      RelNode left, List<Integer> leftColumns, List<Integer> rightColumns) {
    List<RexNode> conjuncts = new ArrayList<>();
    for (int key = 0; key < leftColumns.size(); key++) {
      RexNode column = Scalars.column(left, leftColumns.get(key));
      conjuncts.add(
          Scalars.condition(
              Forms.NULL_SAFE_EQUAL,
              column,
              new RexInputRef(width(left) + rightColumns.get(key), column.getType())));
    }
    return conjuncts;
  }

  public static RelNode union(List<RelNode> inputs) {
    List<RelNode> flat = new ArrayList<>();
    for (RelNode input : inputs) {
      flat.addAll(input instanceof Union ? input.getInputs() : List.of(input));
    }
    return flat.size() == 1 ? flat.get(0) : new UnionRel(flat);
  }

  public static RelNode distinct(RelNode input) {
    return new AggregateRel(input, range(0, width(input)), List.of());
  }

  /** The same operator over changed inputs, whose columns are as before. */
  public static RelNode mapInputs(RelNode relation, UnaryOperator<RelNode> change) {
    return relation.getInputs().isEmpty()
        ? relation
        : relation.copy(relation.getTraitSet(), relation.getInputs().stream().map(change).toList());
  }

  /** The expressions of one operator that can hold calls. */
  public static List<RexNode> expressions(RelNode relation) {
    if (relation instanceof Project project) {
      return project.getProjects();
    }
    if (relation instanceof Filter filter) {
      return List.of(filter.getCondition());
    }
    return relation instanceof Join join ? List.of(join.getCondition()) : List.of();
  }

  /** Whether a relation is an aggregation or window, under any filters and projections. */
  public static boolean isGrouped(RelNode relation) {
    return (relation instanceof Project || relation instanceof Filter)
        ? isGrouped(relation.getInput(0))
        : relation instanceof AggregateRel || relation instanceof WindowRel;
  }

  /** Whether computing the relation again gives the same rows. */
  public static boolean isRepeatable(RelNode relation) {
    return relation instanceof PersistRel
        || (expressions(relation).stream().allMatch(RexUtil::isDeterministic)
            && relation.getInputs().stream().allMatch(Relations::isRepeatable));
  }

  /** The relation in a form that gives each of several readers the same rows. */
  static RelNode repeatable(RelNode relation) {
    return isRepeatable(relation) ? relation : new PersistRel(relation);
  }
}

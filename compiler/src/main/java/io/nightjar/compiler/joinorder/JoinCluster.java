package io.nightjar.compiler.joinorder;

import io.nightjar.compiler.algebra.EqualColumns;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * A tree of joins taken apart into inputs and conditions. Columns are numbered across all inputs,
 * in the order of the inputs.
 */
final class JoinCluster {
  /**
   * One input.
   *
   * @param type INNER, or the left, semi or anti join whose right side it is
   * @param on that join's condition
   * @param firstOfLeftSide the first input of that join's left side
   */
  record Input(
      RelNode relation, int firstColumn, JoinRelType type, List<RexNode> on, int firstOfLeftSide) {
    List<Integer> columns() {
      return Relations.range(firstColumn, firstColumn + Relations.width(relation));
    }
  }

  final List<Input> inputs = new ArrayList<>();

  /** The conditions of inner joins and filters, except those in {@link #equalColumns}. */
  final List<RexNode> conditions = new ArrayList<>();

  final EqualColumns equalColumns = new EqualColumns();
  final List<Integer> outputs;

  private final List<Integer> inputOfColumn = new ArrayList<>();
  private final UnaryOperator<RelNode> prepareInput;

  JoinCluster(RelNode root, UnaryOperator<RelNode> prepareInput) {
    this.prepareInput = prepareInput;
    outputs = add(root);
  }

  /** Whether a relation is a join that can be moved, under any filters and choices of columns. */
  static boolean startsAt(RelNode relation) {
    if (relation instanceof Join join) {
      return join.getJoinType() != JoinRelType.FULL && RexUtil.isDeterministic(join.getCondition());
    }
    boolean transparent =
        (relation instanceof Filter filter && RexUtil.isDeterministic(filter.getCondition()))
            || (relation instanceof Project project
                && project.getProjects().stream().allMatch(RexInputRef.class::isInstance));
    return transparent && startsAt(relation.getInput(0));
  }

  int inputOf(int column) {
    return inputOfColumn.get(column);
  }

  BitSet inputsOf(RexNode expression) {
    BitSet used = new BitSet();
    Scalars.columnsUsed(expression).forEachInt(column -> used.set(inputOf(column)));
    return used;
  }

  /** Adds a relation and returns the numbers of its columns. */
  private List<Integer> add(RelNode relation) {
    if (!startsAt(relation)) {
      return addInput(relation, JoinRelType.INNER, List.of(), -1).columns();
    }
    if (relation instanceof Project project) {
      List<Integer> below = add(project.getInput());
      return project.getProjects().stream()
          .map(column -> below.get(((RexInputRef) column).getIndex()))
          .toList();
    }
    if (relation instanceof Filter filter) {
      List<Integer> below = add(filter.getInput());
      addConditions(filter.getCondition(), below);
      return below;
    }
    Join join = (Join) relation;
    int firstOfLeftSide = inputs.size();
    List<Integer> left = add(join.getLeft());
    if (join.getJoinType() == JoinRelType.INNER) {
      List<Integer> pair = Relations.concat(left, add(join.getRight()));
      addConditions(join.getCondition(), pair);
      return pair;
    }
    int next = inputOfColumn.size();
    List<Integer> pair =
        Relations.concat(left, Relations.range(next, next + Relations.width(join.getRight())));
    addInput(
        join.getRight(),
        join.getJoinType(),
        Scalars.remap(Scalars.conjuncts(join.getCondition()), pair::get),
        firstOfLeftSide);
    return join.getJoinType().projectsRight() ? pair : left;
  }

  private Input addInput(
      RelNode relation, JoinRelType type, List<RexNode> on, int firstOfLeftSide) {
    Input input =
        new Input(prepareInput.apply(relation), inputOfColumn.size(), type, on, firstOfLeftSide);
    inputOfColumn.addAll(Collections.nCopies(Relations.width(relation), inputs.size()));
    inputs.add(input);
    return input;
  }

  private void addConditions(RexNode condition, List<Integer> columns) {
    for (RexNode conjunct : Scalars.remap(Scalars.conjuncts(condition), columns::get)) {
      BitSet used = inputsOf(conjunct);
      boolean betweenFreeInputs =
          used.cardinality() == 2
              && used.stream().allMatch(input -> inputs.get(input).type() == JoinRelType.INNER);
      if (!betweenFreeInputs || !equalColumns.add(conjunct)) {
        conditions.add(conjunct);
      }
    }
  }
}

package io.nightjar.runtime.plan;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tree of physical operators that one task runs on one thread.
 *
 * <p>An operator is done with one input before it first pulls the next, in the order of {@link
 * #inputs}: a reducer's inputs arrive one after the other.
 */
public sealed interface PlanNode extends Serializable {
  /** The types of the output columns. */
  List<DataType> types();

  List<PlanNode> inputs();

  /** A node with one input, whose columns it passes on unless it says otherwise. */
  sealed interface Unary extends PlanNode {
    PlanNode input();

    @Override
    default List<DataType> types() {
      return input().types();
    }

    @Override
    default List<PlanNode> inputs() {
      return List.of(input());
    }
  }

  /** Rows from outside the task. */
  record Read(Source source) implements PlanNode {
    @Override
    public List<DataType> types() {
      return source.types();
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }
  }

  /** Rows of boxed values. */
  record Values(List<DataType> types, List<List<@Nullable Object>> rows) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }
  }

  /** The rows of each input in turn. */
  record Union(List<PlanNode> inputs) implements PlanNode {
    @Override
    public List<DataType> types() {
      return inputs.get(0).types();
    }
  }

  /** The rows for which the condition is true. */
  record Filter(PlanNode input, Expr condition) implements Unary {}

  /** One column for each expression. */
  record Project(PlanNode input, List<Expr> columns) implements Unary {
    @Override
    public List<DataType> types() {
      return columns.stream().map(Expr::type).toList();
    }
  }

  /** Each row once for each projection: grouping sets and DISTINCT aggregates. */
  record Expand(PlanNode input, List<List<Expr>> projections) implements Unary {
    @Override
    public List<DataType> types() {
      return projections.get(0).stream().map(Expr::type).toList();
    }
  }

  /**
   * Each row once for each element of an array or map column, followed by the element's position
   * from 0 and the element, which for a map is a (key, value) struct.
   *
   * @param outer whether a row without elements is kept, with NULLs
   */
  record Unnest(PlanNode input, int column, boolean outer) implements Unary {
    @Override
    public List<DataType> types() {
      List<DataType> types = new ArrayList<>(input.types());
      DataType element = types.get(column).elementType();
      types.add(DataType.INT);
      types.add(element);
      return types;
    }
  }

  /** Which rows a join gives: pairs, pairs and unmatched rows, or one side's rows alone. */
  enum JoinKind {
    INNER,
    PROBE_OUTER,
    BUILD_OUTER,
    FULL_OUTER,
    PROBE_SEMI,
    PROBE_ANTI,
    BUILD_SEMI,
    BUILD_ANTI
  }

  /** Two columns of one type that must be equal. NULLs match each other only if it is null-safe. */
  record JoinKey(int probeColumn, int buildColumn, boolean nullSafe) implements Serializable {}

  /**
   * A hash join, or without keys a nested loop. Columns are numbered probe side first.
   *
   * @param residual what a pair with equal keys must also meet to match
   * @param outputs the columns to give
   * @param broadcast whether every task has the same build side, so that a JVM needs one table;
   *     such a join gives no unmatched or lone build rows
   */
  record HashJoin(
      JoinKind kind,
      PlanNode probe,
      PlanNode build,
      List<JoinKey> keys,
      @Nullable Expr residual,
      List<Integer> outputs,
      boolean broadcast)
      implements PlanNode {
    /** The types of the probe side's columns, then the build side's. */
    public List<DataType> pairTypes() {
      return Stream.concat(probe.types().stream(), build.types().stream()).toList();
    }

    @Override
    public List<DataType> types() {
      return outputs.stream().map(pairTypes()::get).toList();
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of(build, probe);
    }
  }

  /** Whether an aggregation turns rows into states, states into results, or rows into results. */
  enum Step {
    PARTIAL,
    FINAL,
    COMPLETE
  }

  /**
   * One aggregate of an aggregation.
   *
   * @param arguments argument columns, or in the final step state columns
   * @param filter a boolean column that says which rows count, or -1
   */
  record AggregateCall(AggregateFunction function, List<Integer> arguments, int filter)
      implements Serializable {}

  /**
   * Keys, then each call's result or state. Without keys it gives exactly one row. The partial step
   * may give a key more than once.
   */
  record Aggregate(PlanNode input, Step step, List<Integer> keys, List<AggregateCall> calls)
      implements Unary {
    @Override
    public List<DataType> types() {
      List<DataType> types = new ArrayList<>(keys.stream().map(input.types()::get).toList());
      for (AggregateCall call : calls) {
        AggregateFunction function = call.function();
        types.addAll(step == Step.PARTIAL ? function.stateTypes() : List.of(function.resultType()));
      }
      return types;
    }
  }

  /** The rows in order. Ties keep the order they came in. */
  record Sort(PlanNode input, List<SortKey> order) implements Unary {}

  /** The first rows of an order, in that order. */
  record TopN(PlanNode input, List<SortKey> order, long count) implements Unary {}

  /** At most {@code count} rows, after the first {@code offset}. */
  record Limit(PlanNode input, long offset, long count) implements Unary {}

  /** Each row, in no stated order, followed by the value of each call. It sorts its own input. */
  record Window(
      PlanNode input, List<Integer> partitionKeys, List<SortKey> order, List<WindowCall> calls)
      implements Unary {
    @Override
    public List<DataType> types() {
      List<DataType> types = new ArrayList<>(input.types());
      calls.forEach(call -> types.add(call.function().resultType()));
      return types;
    }
  }
}

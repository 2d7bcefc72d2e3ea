package io.nightjar.runtime.operator;

import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.RowFilter;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.format.KeySieve;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.aggregate.AggregateOperator;
import io.nightjar.runtime.operator.aggregate.PartialAggregateOperator;
import io.nightjar.runtime.operator.join.HashJoinOperator;
import io.nightjar.runtime.operator.sort.SortOperator;
import io.nightjar.runtime.operator.sort.TopNOperator;
import io.nightjar.runtime.operator.window.WindowOperator;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns a plan into running operators, which share the task's memory. */
public final class Operators {
  private final TaskContext context;
  private final MemoryBudget budget;

  private Operators(TaskContext context) {
    this.context = context;
    this.budget = new MemoryBudget(context.memoryBytes());
  }

  /**
   * The rows of a plan. Each operator and input is opened when it is first read and closed when it
   * ends, so some may never be opened or be read to their end. An interrupt stops the work with an
   * {@link java.io.InterruptedIOException}.
   */
  public static BatchSource open(PlanNode plan, TaskContext context) {
    return new Operators(context).open(plan, List.of());
  }

  private BatchSource open(PlanNode node, List<PushedFilter> filters) {
    return new LazySource(() -> createFiltered(node, filters));
  }

  /** Hands joins' key filters to the node's inputs, and applies here those that go no further. */
  private BatchSource createFiltered(PlanNode node, List<PushedFilter> filters) throws IOException {
    List<PushedFilter> pushed = new ArrayList<>();
    List<KeySieve> applied = new ArrayList<>();
    for (PushedFilter filter : filters) {
      PushedFilter lower = filter.below(node);
      if (lower != null) {
        pushed.add(lower);
      } else if (filter.sparesWork()) {
        applied.add(new KeySieve(filter.filter()));
      }
    }
    BatchSource source =
        node instanceof PlanNode.Read read
            ? context.open(read.source(), filters.stream().map(PushedFilter::filter).toList())
            : create(node, pushed);
    source = context.metered(node, source);
    for (KeySieve sieve : applied) {
      source = new MapOperator(source, sieve::filter);
    }
    return source;
  }

  private BatchSource create(PlanNode node, List<PushedFilter> filters) {
    if (node instanceof PlanNode.Unary unary) {
      return create(unary, open(unary.input(), filters));
    } else if (node instanceof PlanNode.Values values) {
      return BatchSource.of(List.of(Batch.ofRows(values.types(), values.rows())));
    } else if (node instanceof PlanNode.HashJoin join) {
      return new HashJoinOperator(join, inputs(join, filters), context, budget);
    }
    return new UnionOperator(node.inputs().stream().map(input -> open(input, filters)).toList());
  }

  private BatchSource create(PlanNode.Unary node, BatchSource input) {
    if (node instanceof PlanNode.Filter filter) {
      RowFilter condition =
          Evaluators.predicate(filter.condition(), context.session(), context.taskIndex());
      return new MapOperator(input, condition::filter);
    } else if (node instanceof PlanNode.Project project) {
      return new MapOperator(input, projection(project.columns()));
    } else if (node instanceof PlanNode.Aggregate aggregate) {
      return aggregate.step() == PlanNode.Step.PARTIAL
          ? new PartialAggregateOperator(aggregate, input, budget)
          : new AggregateOperator(aggregate, input, context, budget);
    } else if (node instanceof PlanNode.Limit limit) {
      return new LimitOperator(limit, input);
    } else if (node instanceof PlanNode.Expand expand) {
      return new ExpandOperator(
          input, expand.projections().stream().map(this::projection).toList());
    } else if (node instanceof PlanNode.Unnest unnest) {
      return new UnnestOperator(unnest, input);
    } else if (node instanceof PlanNode.Sort sort) {
      return new SortOperator(sort, input, context, budget);
    } else if (node instanceof PlanNode.TopN top) {
      return new TopNOperator(top, input, context, budget);
    }
    return new WindowOperator((PlanNode.Window) node, input, context, budget);
  }

  private HashJoinOperator.Inputs inputs(PlanNode.HashJoin join, List<PushedFilter> inherited) {
    return new HashJoinOperator.Inputs() {
      @Override
      public BatchSource build(PlanNode plan) {
        return open(plan, List.of());
      }

      @Override
      public BatchSource probe(List<KeyFilter> own) {
        List<PushedFilter> filters = new ArrayList<>();
        own.forEach(filter -> filters.add(new PushedFilter(filter, false)));
        filters.addAll(inherited);
        return open(join.probe(), filters);
      }
    };
  }

  private UnaryOperator<Batch> projection(List<Expr> columns) {
    if (columns.stream().allMatch(column -> column instanceof Expr.Column)) {
      // Choosing columns leaves those that a filter has not yet copied as they are.
      List<Integer> indexes =
          columns.stream().map(column -> ((Expr.Column) column).index()).toList();
      return batch -> batch.project(indexes);
    }
    return Evaluators.compileAll(columns, context.session(), context.taskIndex())::evaluate;
  }
}

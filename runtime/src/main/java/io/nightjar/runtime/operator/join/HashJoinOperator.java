package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.RowFilter;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads its build side into a table, or takes the JVM's shared one, and then probes it. */
public final class HashJoinOperator implements BatchSource {
  private final PlanNode.HashJoin node;
  private final Inputs inputs;
  private final JoinEnvironment join;
  private @Nullable BatchSource probe;
  private @Nullable BatchSource build;
  private @Nullable BatchSource output;

  /** A broadcast side's table, absent if it does not fit in memory. */
  private record Shared(@Nullable JoinTable table) {}

  /** Opens the join's sides, as sources that hold nothing until they are first read. */
  public interface Inputs {
    BatchSource build(PlanNode plan);

    /** The probe side, which may lack rows that the filters do not admit. */
    BatchSource probe(List<KeyFilter> filters);
  }

  public HashJoinOperator(
      PlanNode.HashJoin node, Inputs inputs, TaskContext context, MemoryBudget budget) {
    this.node = node;
    this.inputs = inputs;
    JoinLayout layout = new JoinLayout(node);
    Expr condition = layout.residual();
    RowFilter residual =
        condition == null
            ? null
            : Evaluators.predicate(condition, context.session(), context.taskIndex());
    join = new JoinEnvironment(layout, residual, context, budget.newReservation());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (output == null) {
      output = start();
    }
    return output.next();
  }

  @Override
  public void close() throws IOException {
    try (BatchSource unusedProbe = probe;
        BatchSource unusedBuild = build;
        BatchSource unusedOutput = output) {
      join.memory().close();
    }
  }

  private BatchSource start() throws IOException {
    if (node.broadcast()) {
      JoinTable table =
          join.context()
              .shared(join.layout().tableIdentity(), Shared.class, this::makeShared)
              .table();
      if (table != null) {
        join.memory().resize(table.sizeInBytes());
        return probe(table);
      }
    }
    build = openBuild();
    BuildRows rows = new BuildRows(join.layout());
    if (rows.fill(build, join.memory())) {
      return probe(join.toTable(rows));
    }
    probe = inputs.probe(List.of());
    return join.joinFromDisk(rows, build, probe, 0, true);
  }

  private BatchSource probe(JoinTable table) {
    JoinLayout layout = join.layout();
    List<KeyFilter> filters = new ArrayList<>();
    if (!layout.givesLoneProbeRows(false)) {
      for (KeyFilter filter : table.keys().filters()) {
        filters.add(filter.on(filter.columns().stream().map(layout.probeKeys()::get).toList()));
      }
    }
    probe = inputs.probe(filters);
    return join.pass(table, probe);
  }

  private Shared makeShared() throws IOException {
    try (BatchSource source = openBuild()) {
      BuildRows rows = new BuildRows(join.layout());
      return new Shared(rows.fill(source, join.memory()) ? rows.toTable() : null);
    }
  }

  private BatchSource openBuild() {
    List<DataType> types = join.layout().buildTypes();
    List<Expr> columns = new ArrayList<>();
    for (int column : join.layout().buildColumns()) {
      columns.add(new Expr.Column(column, types.get(columns.size())));
    }
    return inputs.build(new PlanNode.Project(node.build(), columns));
  }
}

package io.nightjar.stages.profile;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.Source;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.graph.StageSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts the rows and the time of one task's operators, once a batch. */
public final class Meters {
  private final int planNumber;
  private final long startNanos = System.nanoTime();
  private final List<Meter> meters = new ArrayList<>();

  /** By node, and by the source of each node that reads. */
  private final IdentityHashMap<Object, Meter> byOwner = new IdentityHashMap<>();

  private static final class Meter {
    final LongAdder malformedRows = new LongAdder();
    boolean leaf;
    boolean repeated;
    boolean keyFiltered;
    long rows;
    long nanos;
  }

  /** Starts the task's clock. The number is the plan's in a {@link Profile}. */
  public Meters(int planNumber, PlanNode plan) {
    this.planNumber = planNumber;
    add(plan);
  }

  private Meter add(PlanNode node) {
    Meter meter = new Meter();
    meters.add(meter);
    byOwner.put(node, meter);
    meter.leaf = node.inputs().isEmpty();
    meter.repeated = true;
    if (node instanceof PlanNode.Read read) {
      StageSource source = (StageSource) read.source();
      byOwner.put(source, meter);
      meter.repeated = !source.divided() && !(source instanceof StageSource.Shuffled);
    }
    for (PlanNode input : node.inputs()) {
      meter.repeated &= add(input).repeated;
    }
    return meter;
  }

  /** The same rows, counted. A node that an operator made for its own use is not. */
  public BatchSource attach(PlanNode node, BatchSource source) {
    Meter meter = byOwner.get(node);
    if (meter == null) {
      return source;
    }
    return new BatchSource() {
      @Override
      public @Nullable Batch next() throws IOException {
        long start = System.nanoTime();
        Batch batch = source.next();
        meter.nanos += System.nanoTime() - start;
        meter.rows += batch == null ? 0 : batch.size();
        return batch;
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }

  public void markKeyFiltered(Source source) {
    requireNonNull(byOwner.get(source)).keyFiltered = true;
  }

  public LongAdder malformedRows(Source source) {
    return requireNonNull(byOwner.get(source)).malformedRows;
  }

  /** What the task has done so far. Its input is its own share, without what all tasks read. */
  public Profile profile() {
    boolean alone = meters.get(0).repeated;
    long inputRows = 0;
    List<OperatorCounts> operators = new ArrayList<>();
    for (Meter meter : meters) {
      inputRows += meter.leaf && (alone || !meter.repeated) ? meter.rows : 0;
      operators.add(
          new OperatorCounts(
              meter.rows,
              meter.nanos,
              meter.malformedRows.sum(),
              meter.repeated,
              meter.keyFiltered));
    }
    long nanos = System.nanoTime() - startNanos;
    return new Profile(Map.of(planNumber, new Profile.Tasks(List.of(inputRows), nanos, operators)));
  }
}

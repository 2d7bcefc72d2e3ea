package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.operator.hash.KeyTable;
import io.nightjar.runtime.operator.hash.SpillPartitions;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows or states into results.
 *
 * <p>Whenever its groups outgrow their memory it writes their states to partitions on disk. Each
 * partition is then merged by another of these operators, which may split it again.
 */
public final class AggregateOperator implements BatchSource {
  /** A single group cannot be split, and may take one part in so many of the heap. */
  private static final int HEAP_PARTS = 3;

  /** Arrays and string buffers stay addressable below this size. */
  private static final long MAX_BYTES = 4L << 30;

  /** Keys that are still together after so many splits have one hash. */
  private static final int MAX_DEPTH = 12;

  /** One state can be most of the memory, and merging it takes room for so many copies. */
  private static final int LIST_COPIES = 3;

  private final PlanNode.Aggregate node;
  private final BatchSource input;
  private final TaskContext context;
  private final MemoryBudget budget;
  private final MemoryBudget.Reservation memory;
  private final int depth;
  private @Nullable BatchSource output;
  private @Nullable SpillPartitions spilled;
  private int nextPartition;

  public AggregateOperator(
      PlanNode.Aggregate node, BatchSource input, TaskContext context, MemoryBudget budget) {
    this(node, input, context, budget, 0);
  }

  private AggregateOperator(
      PlanNode.Aggregate node,
      BatchSource input,
      TaskContext context,
      MemoryBudget budget,
      int depth) {
    this.node = node;
    this.input = input;
    this.context = context;
    this.budget = budget;
    this.memory = budget.newReservation();
    this.depth = depth;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (output == null) {
      output = consumeInput();
    }
    Batch batch = output.next();
    while (batch == null && spilled != null && nextPartition < SpillPartitions.COUNT) {
      output.close();
      output =
          new AggregateOperator(
              mergingNode(), spilled.drain(nextPartition++), context, budget, depth + 1);
      batch = output.next();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    try (input;
        memory;
        BatchSource unusedOutput = output;
        SpillPartitions unusedFiles = spilled) {
      output = BatchSource.of(List.of());
      spilled = null;
    }
  }

  static void checkSingleGroup(long neededBytes) {
    long limit = Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PARTS);
    if (neededBytes > limit) {
      throw new UserException(
          ("one group of an aggregation needs more than %d MiB for the values that it collects:"
                  + " group by more keys, use percentile_approx for percentiles, or give the JVM more memory")
              .formatted(limit >> 20));
    }
  }

  private BatchSource consumeInput() throws IOException {
    List<DataType> keyTypes = node.types().subList(0, node.keys().size());
    Groups groups = new Groups(node, keyTypes);
    boolean mergesLists =
        node.step() == PlanNode.Step.FINAL
            && node.input().types().stream().anyMatch(DataType::isNested);
    boolean first = true;
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      // Spilling before a batch, not after, lets a partition of one batch finish in any budget.
      long growth = mergesLists ? LIST_COPIES * batch.sizeInBytes() : 0;
      if (!fits(groups, growth) && !first) {
        spill(groups);
        groups = new Groups(node, keyTypes);
      }
      groups.add(batch);
      first = false;
    }
    if (spilled == null) {
      memory.resize(groups.neededBytes());
      return groups.read(false);
    }
    spill(groups).finish();
    memory.resize(0);
    return BatchSource.of(List.of());
  }

  private boolean fits(Groups groups, long growth) {
    long bytes = groups.neededBytes() + growth;
    if (groups.size() <= 1 || depth == MAX_DEPTH) {
      checkSingleGroup(bytes);
      memory.resize(bytes);
      return true;
    }
    return bytes < MAX_BYTES && groups.size() < KeyTable.MAX_SIZE && memory.tryResize(bytes);
  }

  private SpillPartitions spill(Groups groups) throws IOException {
    if (spilled == null) {
      PlanNode.Aggregate merging = mergingNode();
      spilled =
          new SpillPartitions(
              context.spillDirectory(), merging.input().types(), merging.keys(), depth);
    }
    BatchSource states = groups.read(true);
    for (Batch batch = states.next(); batch != null; batch = states.next()) {
      spilled.write(batch);
    }
    return spilled;
  }

  /** The aggregation that turns spilled states into this one's results. */
  private PlanNode.Aggregate mergingNode() {
    int keyCount = node.keys().size();
    List<DataType> types = new ArrayList<>(node.types().subList(0, keyCount));
    List<PlanNode.AggregateCall> calls = new ArrayList<>();
    for (PlanNode.AggregateCall call : node.calls()) {
      int from = types.size();
      types.addAll(call.function().stateTypes());
      calls.add(
          new PlanNode.AggregateCall(
              call.function(), IntStream.range(from, types.size()).boxed().toList(), -1));
    }
    return new PlanNode.Aggregate(
        new PlanNode.Values(types, List.of()),
        PlanNode.Step.FINAL,
        IntStream.range(0, keyCount).boxed().toList(),
        calls);
  }
}

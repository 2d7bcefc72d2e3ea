package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.operator.hash.KeyTable;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of an aggregation that are in memory: their keys, and each call's state. */
final class Groups {
  private final PlanNode.Aggregate node;
  private final KeyTable keys;
  private final List<Accumulator> accumulators = new ArrayList<>();
  private int[] ids = {};
  private long rowCount;

  Groups(PlanNode.Aggregate node, List<DataType> keyTypes) {
    this.node = node;
    this.keys = new KeyTable(keyTypes);
    for (PlanNode.AggregateCall call : node.calls()) {
      accumulators.add(Aggregates.accumulator(call.function()));
    }
    ensureGroups(size());
  }

  /** Without keys there is one group, even of no rows. */
  int size() {
    return node.keys().isEmpty() ? 1 : keys.size();
  }

  long rowCount() {
    return rowCount;
  }

  /** How many rows joined a group other than that of the row before them. */
  long distantRepeats() {
    return keys.distantRepeats();
  }

  /** The memory to set aside: what is held, and room for an array to grow. */
  long neededBytes() {
    long bytes = keys.sizeInBytes();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.sizeInBytes();
    }
    return bytes + bytes / 2;
  }

  void add(Batch batch) {
    if (ids.length < batch.size()) {
      ids = new int[batch.size()];
    }
    if (!node.keys().isEmpty()) {
      keys.add(load(batch, node.keys()), ids);
      ensureGroups(keys.size());
    }
    accumulate(batch);
    rowCount += batch.size();
  }

  /** Gives each row as a group of its own, with its states. Nothing else may be added. */
  Batch passOn(Batch batch) {
    ids = Rows.range(0, batch.size());
    ensureGroups(batch.size());
    accumulate(batch);
    return output(load(batch, node.keys()), 0, true);
  }

  /** The keys of all groups, followed by their states or else their results. */
  BatchSource read(boolean asStates) {
    return new BatchSource() {
      private int from;

      @Override
      public @Nullable Batch next() {
        int count = Math.min(size() - from, Batch.TARGET_ROWS);
        if (count == 0) {
          return null;
        }
        Batch batch = output(keys.keys(Rows.range(from, count), count), from, asStates);
        from += count;
        return batch;
      }
    };
  }

  private Batch output(Batch groupKeys, int from, boolean asStates) {
    int count = groupKeys.size();
    List<Vector> columns = new ArrayList<>(groupKeys.columns());
    for (Accumulator accumulator : accumulators) {
      if (asStates) {
        columns.addAll(accumulator.states(from, count));
      } else {
        columns.add(accumulator.results(from, count));
      }
    }
    return Batch.of(count, columns);
  }

  private void ensureGroups(int groupCount) {
    for (Accumulator accumulator : accumulators) {
      accumulator.ensureGroups(groupCount);
    }
  }

  private void accumulate(Batch batch) {
    for (int index = 0; index < accumulators.size(); index++) {
      PlanNode.AggregateCall call = node.calls().get(index);
      Accumulator accumulator = accumulators.get(index);
      Batch arguments = load(batch, call.arguments());
      int[] groups = ids;
      if (call.filter() >= 0) {
        int[] rows = new int[batch.size()];
        int count = trueRows((LongVector) batch.column(call.filter()), rows);
        arguments = arguments.take(rows, count);
        groups = Rows.pick(ids, rows, count);
      }
      if (arguments.size() == 0) {
        continue;
      }
      if (node.step() == PlanNode.Step.FINAL) {
        accumulator.merge(groups, arguments);
      } else if (node.keys().isEmpty()) {
        accumulator.update(0, arguments);
      } else {
        accumulator.update(groups, arguments);
      }
    }
  }

  /** Loads columns in the batch itself, so that calls which share one have it copied once. */
  private static Batch load(Batch batch, List<Integer> indexes) {
    Vector[] columns = new Vector[indexes.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = batch.column(indexes.get(i));
    }
    return Batch.of(batch.size(), columns);
  }

  private static int trueRows(LongVector condition, int[] rowsOut) {
    long[] values = condition.values();
    int count = 0;
    for (int row = 0; row < rowsOut.length; row++) {
      rowsOut[count] = row;
      count += condition.isNull(row) ? 0 : (int) values[row];
    }
    return count;
  }
}

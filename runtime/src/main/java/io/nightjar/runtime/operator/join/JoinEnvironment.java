package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.expr.RowFilter;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What all parts of one join share, however often it is split. */
record JoinEnvironment(
    JoinLayout layout,
    @Nullable RowFilter residual,
    TaskContext context,
    MemoryBudget.Reservation memory) {

  /** Turns collected rows into a table, and holds only the memory that it needs. */
  JoinTable toTable(BuildRows rows) {
    JoinTable table = rows.toTable();
    memory.resize(table.sizeInBytes());
    return table;
  }

  ProbePass pass(JoinTable table, BatchSource probe) {
    return new ProbePass(layout, table, residual, probe, false, null);
  }

  /**
   * Joins two sides in memory if the build side fits, and else from disk. The caller closes them.
   *
   * @param depth how often the rows have been split
   * @param splittable whether splitting them again may help
   */
  BatchSource join(BatchSource build, BatchSource probe, int depth, boolean splittable)
      throws IOException {
    BuildRows rows = new BuildRows(layout);
    return rows.fill(build, memory)
        ? pass(toTable(rows), probe)
        : joinFromDisk(rows, build, probe, depth, splittable);
  }

  /** Joins a build side of which the rows collected so far have filled the memory. */
  BatchSource joinFromDisk(
      BuildRows rows, BatchSource build, BatchSource probe, int depth, boolean splittable)
      throws IOException {
    return splittable && !layout.buildKeys().isEmpty()
        ? new PartitionedJoin(this, rows, build, probe, depth)
        : new ChunkedJoin(this, rows, build, probe);
  }

  static void copy(BatchSource source, BatchSink sink) throws IOException {
    for (Batch batch = source.next(); batch != null; batch = source.next()) {
      sink.write(batch);
    }
  }
}

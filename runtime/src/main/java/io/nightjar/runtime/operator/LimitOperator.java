package io.nightjar.runtime.operator;

import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Skips some rows, gives some, and reads no further. */
final class LimitOperator implements BatchSource {
  private final BatchSource input;
  private long rowsToSkip;
  private long rowsToGive;

  LimitOperator(PlanNode.Limit node, BatchSource input) {
    this.input = input;
    this.rowsToSkip = node.offset();
    this.rowsToGive = node.count();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (rowsToGive > 0) {
      Batch batch = input.next();
      if (batch == null) {
        return null;
      }
      int skipped = (int) Math.min(rowsToSkip, batch.size());
      int given = (int) Math.min(rowsToGive, batch.size() - skipped);
      rowsToSkip -= skipped;
      rowsToGive -= given;
      if (given > 0) {
        return batch.slice(skipped, given);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}

package io.nightjar.runtime.operator;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The batches of each input in turn. Only the one being read is open. */
final class UnionOperator implements BatchSource {
  private final List<BatchSource> inputs;
  private int current;

  /** The inputs must hold nothing until they are read, and nothing after their last batch. */
  UnionOperator(List<BatchSource> inputs) {
    this.inputs = inputs;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    for (; current < inputs.size(); current++) {
      Batch batch = inputs.get(current).next();
      if (batch != null) {
        return batch;
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    if (current < inputs.size()) {
      inputs.get(current).close();
    }
  }
}

package io.nightjar.runtime.operator;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns each batch into another: filters and projections. Empty batches go no further. */
final class MapOperator implements BatchSource {
  private final BatchSource input;
  private final UnaryOperator<Batch> function;

  MapOperator(BatchSource input, UnaryOperator<Batch> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      Batch mapped = batch.size() == 0 ? batch : function.apply(batch);
      if (mapped.size() > 0) {
        return mapped;
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}

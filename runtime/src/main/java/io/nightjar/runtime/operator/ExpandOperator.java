package io.nightjar.runtime.operator;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives each batch once for each projection. */
final class ExpandOperator implements BatchSource {
  private final BatchSource input;
  private final List<UnaryOperator<Batch>> projections;
  private @Nullable Batch current;
  private int nextProjection;

  ExpandOperator(BatchSource input, List<UnaryOperator<Batch>> projections) {
    this.input = input;
    this.projections = projections;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (current == null || nextProjection == projections.size()) {
      current = input.next();
      nextProjection = 0;
    }
    return current == null ? null : projections.get(nextProjection++).apply(current);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}

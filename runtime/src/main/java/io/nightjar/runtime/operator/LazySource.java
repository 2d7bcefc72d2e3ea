package io.nightjar.runtime.operator;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/** Opens its source when the first batch is asked for, and closes it after the last. */
final class LazySource implements BatchSource {
  private final TaskContext.Maker<BatchSource> opener;
  private @Nullable BatchSource opened;
  private boolean closed;

  LazySource(TaskContext.Maker<BatchSource> opener) {
    this.opener = opener;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (closed) {
      return null;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the task was cancelled");
    }
    if (opened == null) {
      opened = opener.make();
    }
    Batch batch = opened.next();
    if (batch == null) {
      close();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    BatchSource source = opened;
    opened = null;
    closed = true;
    if (source != null) {
      source.close();
    }
  }
}

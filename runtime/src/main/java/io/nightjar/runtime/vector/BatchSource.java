package io.nightjar.runtime.vector;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of batches that its consumer pulls. Closing it closes whatever it reads. */
public interface BatchSource extends Closeable {
  /** The next batch, or null at the end and ever after. */
  @Nullable Batch next() throws IOException;

  @Override
  default void close() throws IOException {}

  static BatchSource of(List<Batch> batches) {
    Iterator<Batch> remaining = batches.iterator();
    return () -> remaining.hasNext() ? remaining.next() : null;
  }
}

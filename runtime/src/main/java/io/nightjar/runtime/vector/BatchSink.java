package io.nightjar.runtime.vector;

import java.io.Closeable;
import java.io.IOException;

/** Takes batches. What it was given is complete only once it has been closed without an error. */
public interface BatchSink extends Closeable {
  void write(Batch batch) throws IOException;
}

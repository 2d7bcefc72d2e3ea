package io.nightjar.stages.exchange;

import io.nightjar.runtime.vector.Batch;
import java.io.IOException;

/** Takes batches, and has nothing to close. */
public interface BatchConsumer {
  void accept(Batch batch) throws IOException;
}

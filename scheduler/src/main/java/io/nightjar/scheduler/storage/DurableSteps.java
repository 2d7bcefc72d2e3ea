package io.nightjar.scheduler.storage;

import java.io.IOException;

/** Sees every change to ZooKeeper, and to the scheduler's own files, just before it is made. */
public interface DurableSteps {
  /** Lets every step go ahead. */
  DurableSteps UNWATCHED = (action, subject) -> {};

  /**
   * Called on the thread that will take the step.
   *
   * @throws IOException to make the step fail
   */
  void before(String action, Object subject) throws IOException;
}

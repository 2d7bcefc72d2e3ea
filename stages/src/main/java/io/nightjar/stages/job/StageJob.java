package io.nightjar.stages.job;

import io.nightjar.stages.manifest.Manifest;
import java.io.IOException;

/** A submitted job. Any thread may call any method. */
public interface StageJob {
  /** Hadoop's id for the job. */
  String id();

  /** A figure from 0 to 1, as last seen. It never blocks. */
  double progress();

  /**
   * Waits for the end of the job. By then its manifest is stored in the attempt's directory.
   *
   * @throws InterruptedException if the waiting thread is interrupted; the job goes on
   */
  Manifest await() throws StageFailure, InterruptedException;

  /** Asks the job to stop, so that {@link #await} fails as killed unless it has already ended. */
  void kill() throws IOException;
}

package io.nightjar.stages.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Runs stage attempts as MapReduce jobs. Any number of threads may use one runner. */
public interface StageRunner extends Closeable {
  /** How many tasks run at once. */
  int slots();

  /** What the operators of one task may hold. */
  long taskMemoryBytes();

  /** Submits the attempt's job and returns without waiting for it. */
  StageJob start(StageAttempt attempt) throws IOException;

  /**
   * The job that any process started for an attempt's directory, if it still runs or has left its
   * manifest. Otherwise the stage needs a new attempt.
   */
  Optional<StageJob> attach(Path directory) throws IOException;
}

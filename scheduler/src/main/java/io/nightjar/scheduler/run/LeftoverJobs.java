package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.StageRecord;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.job.StageRunner;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Jobs that an earlier owner left running on a cluster, and whose output nobody wants. */
final class LeftoverJobs {
  private LeftoverJobs() {}

  /** Gives the local runner, or the cluster's. */
  interface Runners {
    StageRunner get(boolean onCluster) throws IOException;
  }

  static void kill(Runners runners, StatementRecord statement) {
    statement.stages().forEach(stage -> kill(runners, stage));
  }

  static void kill(Runners runners, StageRecord stage) {
    if (stage.onCluster() && stage.state() == StageRecord.State.RUNNING) {
      Threads.attempt(
          () -> {
            Optional<StageJob> job = runners.get(true).attach(new Path(stage.directory()));
            if (job.isPresent()) {
              job.get().kill();
            }
          });
    }
  }
}

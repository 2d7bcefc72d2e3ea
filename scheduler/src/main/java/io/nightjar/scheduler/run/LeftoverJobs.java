package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.StageRecord;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.job.StageRunner;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Jobs that an earlier owner left running on a cluster, and whose output nobody wants. */
final class LeftoverJobs {
  private LeftoverJobs() {}

  static void kill(Services services, RunView run) {
    run.statements().stream()
        .skip(run.statementsDone())
        .forEach(statement -> kill(services, statement));
  }

  static void kill(Services services, StatementRecord statement) {
    statement.stages().forEach(stage -> kill(services, stage));
  }

  static void kill(Services services, StageRecord stage) {
    if (stage.onCluster() && stage.state() == StageRecord.State.RUNNING) {
      Threads.attempt(
          () -> {
            StageRunner cluster = services.runners().get(true, services.settings(), Map.of());
            Optional<StageJob> job = cluster.attach(new Path(stage.directory()));
            if (job.isPresent()) {
              job.get().kill();
            }
          });
    }
  }
}

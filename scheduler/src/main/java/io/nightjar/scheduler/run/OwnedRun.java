package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.publish.Locks;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** A run while this process drives it. */
record OwnedRun(
    Services services,
    RunJournal journal,
    Submission submission,
    RunLog log,
    StopSignal stop,
    RunObserver observer) {
  /** A statement's private directory. */
  Path scratch(StatementRecord statement) {
    return new Path(journal.record().directory(), statement.token());
  }

  Locks locks() {
    Set<String> announced = new HashSet<>();
    return new Locks(
        services.coordinator(),
        services.files(),
        journal,
        other -> {
          stop.check();
          if (announced.add(other)) {
            log.note("Waiting for run " + other + ", which has locked the same data");
            observer.progress("waiting for run " + other + ", which has locked the same data");
          }
        });
  }
}

package io.nightjar.scheduler.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.journal.RunRecord;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.Runs;
import io.nightjar.scheduler.publish.Locks;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.zookeeper.Coordinators;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Removes what ended runs have left. It must own a run to touch it, so a live one is safe. */
public final class Cleaner {
  private static final Duration PERIOD = Duration.ofHours(1);

  private final Services services;
  private final Runs runs;

  public Cleaner(Services services) {
    this.services = services;
    runs = services.runs();
  }

  /** Removes what has expired, unless that was done within the hour. Every run ends with this. */
  public void removeExpiredIfDue() throws IOException {
    Path stamp = new Path(services.layout().state(), "last-cleaned");
    String period = Long.toString(services.clock().millis() / PERIOD.toMillis());
    if (!services
        .files()
        .read(stamp)
        .map(text -> new String(text, UTF_8))
        .orElse("")
        .equals(period)) {
      services.files().writeUnsynced(stamp, period.getBytes(UTF_8));
      removeExpired();
    }
  }

  void removeExpired() throws IOException {
    Instant oldest =
        services.clock().instant().minus(services.settings().duration(Setting.RUN_RETENTION));
    retireOwnerless(
        record -> record.state() != RunState.QUEUED && record.changed().isBefore(oldest));
    services.trash().sweep();
  }

  /** Removes the scratch, rows, logs and znodes of every ended run, whatever their age. */
  public void removeEnded() throws IOException {
    removeExpired();
    // Listed first: a directory is made only after its run's znode names it.
    List<FileStatus> directories = services.files().list(services.layout().runs());
    retireOwnerless(record -> record.state().hasEnded());
    Set<String> open = new HashSet<>();
    for (String id : runs.openIds()) {
      open.add(Coordinators.nodeName(id));
    }
    for (FileStatus directory : directories) {
      if (!open.contains(directory.getPath().getName().replaceFirst("-\\w+$", ""))) {
        services.files().delete(directory.getPath());
      }
    }
    TemporaryDirectory.create(services.installation().localDirectory()).close();
  }

  public void emptyTrash() throws IOException {
    services.trash().empty();
  }

  /** Ends a publication whose renames can never be made, so that its target can be used again. */
  public void abandon(String token) throws IOException {
    Locks.abandon(services.coordinator(), token);
  }

  private void retireOwnerless(Predicate<RunRecord> isDue) throws IOException {
    for (String id : runs.openIds()) {
      if (runs.openRecord(id).map(record -> record.retired() || isDue.test(record)).orElse(true)) {
        Threads.attempt(() -> retire(id, isDue));
      }
    }
  }

  private void retire(String id, Predicate<RunRecord> isDue) throws IOException {
    Optional<RunJournal> claimed = Retirement.tryClaim(services, id);
    if (claimed.isEmpty()) {
      return;
    }
    RunJournal journal = claimed.get();
    try {
      RunRecord record = journal.record();
      if (runs.isRecorded(id) && isDue.test(record)) {
        Ending abandoned =
            Ending.temporary("Run " + id + " was interrupted, and nobody continued it");
        Retirement.retire(
            services,
            journal,
            record.state().hasEnded()
                ? record
                : record.withState(RunState.FAILED, abandoned, record.changed()),
            true);
      }
    } finally {
      Retirement.letGo(services, journal);
    }
  }
}

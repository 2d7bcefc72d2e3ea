package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.journal.RunRecord;
import io.nightjar.scheduler.publish.Locks;
import io.nightjar.scheduler.settings.Setting;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Moves a run from ZooKeeper to history and removes its scratch. Each step can be repeated. */
final class Retirement {
  private Retirement() {}

  /**
   * Retires a run in a final state.
   *
   * @param keepsRows whether its printed rows stay for as long as its log does
   */
  static void retire(Services services, RunJournal journal, RunRecord ended, boolean keepsRows)
      throws IOException {
    if (!journal.record().retired()) {
      journal.update(ended.retiring());
    }
    journal.archive();
    Map<String, String> results = new HashMap<>();
    if (keepsRows) {
      journal
          .view()
          .statements()
          .forEach(statement -> results.put(statement.token(), statement.result()));
    }
    Path directory = new Path(ended.directory());
    Locks locks = new Locks(services.coordinator(), services.files(), journal, other -> {});
    for (FileStatus entry : services.files().list(directory)) {
      if (entry.isDirectory()) {
        String token = entry.getPath().getName();
        locks.settle(token);
        new ScratchFiles(services)
            .tidy(entry.getPath(), results.getOrDefault(token, ""), services.settings());
      }
    }
    services.trash().deleteLater(directory, services.settings().duration(Setting.RUN_RETENTION));
    journal.remove();
  }

  /** Owns a run that is not half retired, unless it has a live owner. */
  static Optional<RunJournal> tryClaim(Services services, String id) throws IOException {
    Optional<RunJournal> claimed = services.runs().tryClaim(id);
    while (claimed.isPresent() && claimed.get().record().retired()) {
      try (RunJournal journal = claimed.get()) {
        retire(services, journal, journal.record(), true);
      }
      claimed = services.runs().tryClaim(id);
    }
    return claimed;
  }

  /** Gives up a claim. One that recorded nothing leaves no znodes. */
  static void letGo(Services services, RunJournal journal) throws IOException {
    try (journal) {
      if (!services.runs().isRecorded(journal.id())) {
        journal.remove();
      }
    }
  }
}

package io.nightjar.scheduler.run;

import io.nightjar.scheduler.publish.WorkAreas;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableFiles;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Removes the files of statements that are over. It is called only after a write to the journal
 * that can never be undone, so even a deposed owner removes nothing that its successor needs.
 */
final class ScratchFiles {
  static final String RESULT_PREFIX = "result-";

  private final Services services;
  private final DurableFiles files;

  ScratchFiles(Services services) {
    this.services = services;
    files = services.files();
  }

  /**
   * Removes a statement's work areas and scratch. It must have no intent.
   *
   * @param result a result to keep, with the rows that it points to; or empty
   */
  void tidy(Path scratch, String result, RunSettings settings) throws IOException {
    if (!files.exists(scratch)) {
      return;
    }
    WorkAreas.dispose(files, scratch, services.trash(), settings.duration(Setting.TRASH_RETENTION));
    if (result.isEmpty()) {
      files.delete(scratch);
      return;
    }
    List<FileStatus> entries = files.list(scratch);
    Set<String> kept = new HashSet<>(List.of(new Path(result).getName()));
    if (files.read(new Path(result)).flatMap(StoredResult::decode).orElse(null)
        instanceof StoredResult.Exchange exchange) {
      kept.add(new Path(exchange.directory()).getName());
    }
    for (FileStatus entry : entries) {
      if (!kept.contains(entry.getPath().getName())) {
        files.delete(entry.getPath());
      }
    }
  }
}

package io.nightjar.scheduler.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Trash;
import io.nightjar.stages.graph.Fingerprint;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The work areas of one statement. Each is noted in the statement's scratch directory before it is
 * made, so that whoever tidies up can find it.
 */
public final class WorkAreas {
  private static final String NOTE = "area-";

  private final DurableFiles files;
  private final Path scratch;
  private final Set<Path> targets;
  private final Set<WorkArea> made = new HashSet<>();

  /**
   * Makes no area until one is asked for.
   *
   * @param scratch the statement's directory, which is named by its token
   * @param targets every canonical path that the statement names for a change
   */
  WorkAreas(DurableFiles files, Path scratch, Set<Path> targets) {
    this.files = files;
    this.scratch = scratch;
    this.targets = targets;
  }

  /** The area for a path: beside the outermost target around it, which may itself be moved. */
  synchronized WorkArea around(Path path) throws IOException {
    Path outermost = path;
    for (Path ancestor = path; ancestor != null; ancestor = ancestor.getParent()) {
      outermost = targets.contains(ancestor) ? ancestor : outermost;
    }
    WorkArea area = WorkArea.beside(outermost, scratch.getName());
    if (made.add(area) || !files.exists(area.directory())) {
      make(area, outermost);
    }
    return area;
  }

  private void make(WorkArea area, Path target) throws IOException {
    String location = area.directory().toString();
    files.writeUnsynced(
        new Path(scratch, NOTE + Fingerprint.of(location)), location.getBytes(UTF_8));
    files.makeUsersDirectory(area.directory());
    if (files.status(target).filter(FileStatus::isDirectory).isPresent()) {
      files.copyAccess(target, area.directory());
    }
  }

  /** Removes the areas of a statement that is over and has no intent. */
  public static void dispose(DurableFiles files, Path scratch, Trash trash, Duration retention)
      throws IOException {
    for (FileStatus note : files.list(scratch)) {
      if (note.getPath().getName().startsWith(NOTE)) {
        String location = new String(files.read(note.getPath()).orElse(new byte[0]), UTF_8);
        // A note that a crash cut short would name an ancestor of the area.
        if (location.endsWith("/" + WorkArea.PREFIX + scratch.getName())) {
          new WorkArea(new Path(location)).dispose(files, trash, retention);
        }
      }
    }
  }
}

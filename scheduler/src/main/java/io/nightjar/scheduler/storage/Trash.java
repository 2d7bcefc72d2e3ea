package io.nightjar.scheduler.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Things to delete later, in one folder for each hour in which some fall due. So finding what is
 * due costs the same however many runs there have been.
 */
public final class Trash {
  private static final String LINK_SUFFIX = ".link";
  private static final String DATA_PREFIX = "data-";
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("'until-'uuuu-MM-dd'T'HH'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final DurableFiles files;
  private final Path directory;
  private final Clock clock;

  public Trash(DurableFiles files, Path directory, Clock clock) {
    this.files = files;
    this.directory = directory;
    this.clock = clock;
  }

  /** Moves a directory here. One on another device stays where it is until it falls due. */
  public void keep(Path discarded, Duration retention) throws IOException {
    String name = DATA_PREFIX + Tokens.next();
    Path folder = folder(retention);
    if (files.onOneDevice(discarded, folder)) {
      files.rename(discarded, DurableFiles.child(folder, name));
    } else {
      link(folder, name, discarded);
    }
  }

  /** Leaves a path where it is until it falls due. Its name must never be used again. */
  public void deleteLater(Path path, Duration retention) throws IOException {
    link(folder(retention), Tokens.next(), path);
  }

  private void link(Path folder, String name, Path target) throws IOException {
    files.writeUnsynced(new Path(folder, name + LINK_SUFFIX), (target + "\n").getBytes(UTF_8));
  }

  /** Deletes what is due. */
  public void sweep() throws IOException {
    String now = HOUR.format(clock.instant());
    for (FileStatus folder : files.list(directory)) {
      if (folder.getPath().getName().compareTo(now) <= 0) {
        for (FileStatus entry : files.list(folder.getPath())) {
          deleteLinked(entry.getPath());
        }
        files.delete(folder.getPath());
      }
    }
  }

  /** Deletes all discarded data now. Files that others may be about to read wait for their time. */
  public void empty() throws IOException {
    for (FileStatus folder : files.list(directory)) {
      for (FileStatus entry : files.list(folder.getPath())) {
        if (entry.getPath().getName().startsWith(DATA_PREFIX)) {
          deleteLinked(entry.getPath());
          files.delete(entry.getPath());
        }
      }
    }
  }

  private void deleteLinked(Path entry) throws IOException {
    if (entry.getName().endsWith(LINK_SUFFIX)) {
      String link = new String(files.read(entry).orElse(new byte[0]), UTF_8);
      // A link that a crash cut short would name an ancestor of its target.
      if (link.endsWith("\n")) {
        files.delete(new Path(link.substring(0, link.length() - 1)));
      }
    }
  }

  private Path folder(Duration retention) throws IOException {
    Instant due = clock.instant().plus(retention).plus(Duration.ofHours(1));
    Path folder = new Path(directory, HOUR.format(due));
    files.makeDirectories(folder);
    return folder;
  }
}

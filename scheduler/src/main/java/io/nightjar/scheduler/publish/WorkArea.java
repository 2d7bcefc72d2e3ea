package io.nightjar.scheduler.publish;

import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Trash;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A hidden directory beside a statement's target, where its files are staged.
 *
 * <p>Every publishing rename has one end in the area's fence, a directory named for the lock of
 * whoever may publish. A later holder renames it first, and an earlier one's renames then fail.
 */
record WorkArea(Path directory) {
  static final String PREFIX = ".nightjar-";

  /** The folder of a fence that takes what is replaced or dropped. */
  static final String REPLACED = "replaced";

  private static final String FENCE = "fence-";

  static WorkArea beside(Path target, String token) {
    return new WorkArea(new Path(target.getParent(), PREFIX + token));
  }

  /** Takes the fence over; empty if the area has none. */
  Optional<Path> seizeFence(DurableFiles files, long order) throws IOException {
    Optional<Path> latest = latestFence(files);
    if (latest.isEmpty()) {
      return latest;
    } else if (orderOf(latest.get()) > order) {
      throw new LockLostException();
    } else if (orderOf(latest.get()) < order) {
      files.rename(latest.get(), fence(order));
    }
    return Optional.of(fence(order));
  }

  /** Only for a statement that has no intent yet: after that, no fence is ever made. */
  Path seizeOrMakeFence(DurableFiles files, long order) throws IOException {
    if (seizeFence(files, order).isEmpty()) {
      files.makeDurableDirectories(fence(order));
    }
    return fence(order);
  }

  /** Removes the area of a statement that is over. What it replaced goes to the trash. */
  void dispose(DurableFiles files, Trash trash, Duration retention) throws IOException {
    Optional<Path> fence = latestFence(files);
    if (fence.isEmpty() || files.list(new Path(fence.get(), REPLACED)).isEmpty()) {
      files.delete(directory);
      return;
    }
    for (FileStatus entry : files.list(directory)) {
      if (!entry.getPath().getName().equals(fence.get().getName())) {
        files.delete(entry.getPath());
      }
    }
    trash.keep(directory, retention);
  }

  /** A deposed owner may have made one with a lower number; it holds nothing that was promised. */
  private Optional<Path> latestFence(DurableFiles files) throws IOException {
    return files.list(directory).stream()
        .map(FileStatus::getPath)
        .filter(path -> path.getName().startsWith(FENCE))
        .max(Comparator.comparingLong(WorkArea::orderOf));
  }

  private Path fence(long order) {
    return new Path(directory, FENCE + order);
  }

  private static long orderOf(Path fence) {
    return Long.parseLong(fence.getName().substring(FENCE.length()));
  }
}

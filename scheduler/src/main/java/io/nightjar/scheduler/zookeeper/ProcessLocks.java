package io.nightjar.scheduler.zookeeper;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Numbered locks that the operating system frees when their process dies: each is one byte of a
 * file. Closing any descriptor of a file frees all of a process's locks on it, so a JVM opens the
 * file once, however many commands run in it.
 */
public final class ProcessLocks implements Closeable {
  private static final Map<Path, ProcessLocks> OPEN = new HashMap<>();
  private static final long POSITION_MASK = Long.MAX_VALUE >> 1;

  private final Path file;
  private final FileChannel channel;
  private int users;

  private ProcessLocks(Path file) throws IOException {
    this.file = file;
    channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  /** The locks of a directory. */
  public static ProcessLocks open(Path directory) throws IOException {
    Path file = directory.toRealPath().resolve("locks");
    synchronized (OPEN) {
      ProcessLocks locks = OPEN.get(file);
      if (locks == null) {
        locks = new ProcessLocks(file);
        OPEN.put(file, locks);
      }
      locks.users++;
      return locks;
    }
  }

  /** Takes a lock, unless somebody has it. */
  public synchronized Optional<FileLock> tryLock(long number) throws IOException {
    try {
      return Optional.ofNullable(channel.tryLock(number & POSITION_MASK, 1, false));
    } catch (OverlappingFileLockException heldInThisProcess) {
      return Optional.empty();
    }
  }

  /** Whether a live process has the lock. Those who only ask do not disturb one another. */
  public synchronized boolean isHeld(long number) throws IOException {
    try (FileLock probe = channel.tryLock(number & POSITION_MASK, 1, true)) {
      return probe == null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(file);
        channel.close();
      }
    }
  }
}

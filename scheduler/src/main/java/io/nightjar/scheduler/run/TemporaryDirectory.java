package io.nightjar.scheduler.run;

import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.ProcessLocks;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;

/** One process's shuffle and spill files. It is named by a lock, which shows when it is garbage. */
record TemporaryDirectory(Path path, ProcessLocks locks, FileLock lock) implements Closeable {
  /** Makes this process's directory, and removes those of dead processes. */
  static TemporaryDirectory create(Path localDirectory) throws IOException {
    Path parent = Files.createDirectories(localDirectory.resolve("tmp"));
    ProcessLocks locks = ProcessLocks.open(parent);
    try {
      try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, "[0-9]*")) {
        for (Path other : others) {
          if (!locks.isHeld(Long.parseUnsignedLong(other.getFileName().toString()))) {
            FileUtil.fullyDelete(other.toFile());
          }
        }
      }
      long number = Tokens.number();
      FileLock lock = locks.tryLock(number).orElseThrow();
      Path path = Files.createDirectory(parent.resolve(Long.toUnsignedString(number)));
      return new TemporaryDirectory(path, locks, lock);
    } catch (IOException | RuntimeException e) {
      locks.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try (locks;
        lock) {
      FileUtil.fullyDelete(path.toFile());
    }
  }
}

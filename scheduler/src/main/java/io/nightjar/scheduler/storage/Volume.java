package io.nightjar.scheduler.storage;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Path;

/** What publishing needs of a file system, and Hadoop's {@code FileSystem} does not promise. */
interface Volume {
  /** One atomic rename that makes no parents, and neither nests, copies nor replaces. */
  void rename(Path source, Path target) throws IOException;

  /** Writes a new file, whose bytes are on disk when this returns. */
  void writeSynced(Path file, InputStream content) throws IOException;

  /** Puts a directory's list of names on disk. */
  void syncDirectory(Path directory) throws IOException;

  /** The one spelling of a path, which need not exist. */
  Path canonical(Path path) throws IOException;

  /** Equal for two existing paths if and only if one can be renamed to the other. */
  Object device(Path path) throws IOException;

  /** Whether this user may add and remove the entries of an existing directory. */
  boolean isWritable(Path directory) throws IOException;

  /** Gives a new directory the mode and group of the one that it will replace. */
  void copyAccess(Path model, Path directory) throws IOException;
}

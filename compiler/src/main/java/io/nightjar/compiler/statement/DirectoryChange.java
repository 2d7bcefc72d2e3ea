package io.nightjar.compiler.statement;

import io.nightjar.runtime.format.DataFile;
import java.util.List;

/** A change to the file system that needs no query. Every path is qualified. */
public sealed interface DirectoryChange {
  /** The directory that changes. */
  String location();

  /** Makes the directory and its parents, if they are missing. */
  record Create(String location) implements DirectoryChange {}

  /** Moves the directory to the trash, if it is there. */
  record Trash(String location) implements DirectoryChange {}

  /** Replaces the directory with an empty one, as an overwrite with no rows does. */
  record Clear(String location) implements DirectoryChange {}

  /** Renames a directory, if it is there, to a location that is missing or empty. */
  record Move(String source, String location) implements DirectoryChange {}

  /**
   * Publishes copies of files, as a write publishes its own.
   *
   * @param removeSources whether the files then go to the trash
   */
  record Load(List<DataFile> files, String location, Write.Mode mode, boolean removeSources)
      implements DirectoryChange {}
}

package io.nightjar.compiler.statement;

import io.nightjar.runtime.error.UserException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Turns the paths that users write into qualified ones. */
public final class Locations {
  /** The setting that holds the local directory against which relative paths are read. */
  public static final String WORKING_DIRECTORY = "nightjar.working.dir";

  private final Configuration configuration;

  Locations(Configuration configuration) {
    this.configuration = configuration;
  }

  /** A path that is on the default file system unless it names another. */
  String qualify(String text) throws IOException {
    return qualify(text, false);
  }

  /** With {@code local}, a path of the machine on which the script runs. */
  String qualify(String text, boolean local) throws IOException {
    try {
      Path path = new Path(text);
      String scheme = path.toUri().getScheme();
      if (local && scheme != null && !scheme.equals("file")) {
        throw new UserException("A LOCAL path cannot be on " + scheme);
      }
      FileSystem fileSystem =
          local ? FileSystem.getLocal(configuration) : path.getFileSystem(configuration);
      String working =
          fileSystem.getUri().getScheme().equals("file")
              ? configuration.get(WORKING_DIRECTORY)
              : null;
      return path.makeQualified(
              fileSystem.getUri(),
              working == null ? fileSystem.getWorkingDirectory() : new Path(working))
          .toString();
    } catch (IllegalArgumentException | UnsupportedFileSystemException e) {
      throw new UserException("`" + text + "` cannot be used as a path: " + e.getMessage(), e);
    }
  }

  /** Whether one qualified path is the other, or lies under it. */
  static boolean isWithin(String path, String ancestor) {
    return path.equals(ancestor)
        || path.startsWith(ancestor.endsWith("/") ? ancestor : ancestor + "/");
  }
}

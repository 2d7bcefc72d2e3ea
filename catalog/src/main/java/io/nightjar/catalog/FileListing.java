package io.nightjar.catalog;

import io.nightjar.runtime.format.DataFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file system as one statement sees it: each path is listed once, when it is first needed, and
 * gives the same answer ever after. Names that start with {@code _} or {@code .} are left out.
 */
public final class FileListing {
  private final Configuration configuration;
  private final Map<Request, Entries> listed = new LinkedHashMap<>();

  /** A qualified path: a directory or file to list, or a glob to expand. */
  public record Request(String path, boolean glob) {}

  /** What a request found, in order of path. */
  public record Entries(boolean exists, List<DataFile> files, List<String> directories) {}

  public FileListing(Configuration configuration) {
    this.configuration = configuration;
  }

  Configuration configuration() {
    return configuration;
  }

  /** A directory's children, or a file itself. */
  public Entries list(String path) throws IOException {
    return remembered(new Request(path, false));
  }

  /** The files and directories that match a pattern. */
  public Entries glob(String pattern) throws IOException {
    return remembered(new Request(pattern, true));
  }

  /** What {@link #list} gives if the path exists, and otherwise what it matches as a glob. */
  public Entries listOrMatch(String path) throws IOException {
    Entries entries = list(path);
    return entries.exists() || !isGlob(path) ? entries : glob(path);
  }

  /** The files of a directory and of all that lie under it. */
  public List<DataFile> filesUnder(String directory) throws IOException {
    Entries entries = list(directory);
    List<DataFile> files = new ArrayList<>(entries.files());
    for (String child : entries.directories()) {
      files.addAll(filesUnder(child));
    }
    return files;
  }

  /** What is at a path now. Targets are looked at this way: their files are not inputs. */
  public Optional<FileStatus> status(String location) throws IOException {
    Path path = new Path(location);
    try {
      return Optional.of(path.getFileSystem(configuration).getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  public static boolean isGlob(String path) {
    return path.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }

  /** Everything listed so far, in the order of asking. */
  public synchronized Map<Request, Entries> listed() {
    return new LinkedHashMap<>(listed);
  }

  /** Lists again, and gives the paths whose entries are no longer the remembered ones. */
  public List<String> changedPaths() throws IOException {
    List<String> changed = new ArrayList<>();
    for (Map.Entry<Request, Entries> entry : listed().entrySet()) {
      if (!fetch(entry.getKey()).equals(entry.getValue())) {
        changed.add(entry.getKey().path());
      }
    }
    return changed;
  }

  private synchronized Entries remembered(Request request) throws IOException {
    Entries entries = listed.get(request);
    if (entries == null) {
      entries = fetch(request);
      listed.put(request, entries);
    }
    return entries;
  }

  private Entries fetch(Request request) throws IOException {
    FileStatus[] statuses = statuses(request);
    if (statuses == null || (request.glob() && statuses.length == 0)) {
      return new Entries(false, List.of(), List.of());
    }
    Arrays.sort(statuses);
    List<DataFile> files = new ArrayList<>();
    List<String> directories = new ArrayList<>();
    for (FileStatus status : statuses) {
      String path = status.getPath().toString();
      if (isHidden(status) && !path.equals(request.path())) {
        continue;
      }
      if (status.isDirectory()) {
        directories.add(path);
      } else {
        files.add(new DataFile(path, status.getLen(), status.getModificationTime()));
      }
    }
    return new Entries(true, List.copyOf(files), List.copyOf(directories));
  }

  private FileStatus @Nullable [] statuses(Request request) throws IOException {
    Path path = new Path(request.path());
    FileSystem fileSystem = path.getFileSystem(configuration);
    try {
      return request.glob() ? fileSystem.globStatus(path) : fileSystem.listStatus(path);
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  // A partition column's name may start with an underscore.
  private static boolean isHidden(FileStatus status) {
    String name = status.getPath().getName();
    return name.startsWith(".")
        || name.endsWith("._COPYING_")
        || (name.startsWith("_") && !(status.isDirectory() && name.contains("=")));
  }
}

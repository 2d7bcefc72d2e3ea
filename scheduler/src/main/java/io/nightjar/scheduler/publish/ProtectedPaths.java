package io.nightjar.scheduler.publish;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.StateLayout;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The directories that no statement may replace or remove, because a slip would cost too much. */
public final class ProtectedPaths {
  private static final Set<String> HOME_PARENTS = Set.of("/home", "/user", "/Users");

  private final DurableFiles files;
  private final Map<Path, String> roles = new LinkedHashMap<>();
  private final Path state;
  private final Path warehouse;

  public ProtectedPaths(
      DurableFiles files,
      Installation installation,
      StateLayout layout,
      RunSettings settings,
      String workingDirectory)
      throws IOException {
    this.files = files;
    state = files.canonical(layout.state());
    warehouse = files.canonical(layout.warehouse());
    add(local(installation.home().toString()), "your home directory");
    add(local(System.getProperty("java.io.tmpdir")), "the directory for temporary files");
    add(warehouse, "the warehouse directory");
    add(state, "Nightjar's state directory");
    add(local(installation.localDirectory().toString()), "Nightjar's state directory");
    add(layout.catalog(), "the catalog's directory");
    add(local(workingDirectory), "the working directory");
    for (String location : settings.list(Setting.PROTECTED_DIRECTORIES)) {
      add(files.qualify(location), "listed in " + Setting.PROTECTED_DIRECTORIES.key());
    }
  }

  private static Path local(String path) {
    return new Path("file", null, path);
  }

  private void add(Path path, String role) throws IOException {
    roles.putIfAbsent(files.canonical(path), role);
  }

  /** Refuses any change, even an addition, to a canonical path that is not the user's to change. */
  void requireChangeable(Path path) throws IOException {
    files.requireAtomicRenames(path);
    if (path.isRoot()) {
      throw refusal(path, "it is the root of a file system");
    } else if (DurableFiles.isWithin(path, state) && !DurableFiles.isWithin(path, warehouse)) {
      throw refusal(path, "it lies in Nightjar's state directory");
    }
  }

  /** Refuses to replace or remove a canonical path that is, or holds, a protected one. */
  void requireReplaceable(Path path) throws IOException {
    requireChangeable(path);
    for (Map.Entry<Path, String> role : roles.entrySet()) {
      if (path.equals(role.getKey())) {
        throw refusal(path, "it is " + role.getValue());
      }
    }
    for (Map.Entry<Path, String> role : roles.entrySet()) {
      if (DurableFiles.isWithin(role.getKey(), path)) {
        throw refusal(path, "it holds " + role.getKey() + ", which is " + role.getValue());
      }
    }
    if (HOME_PARENTS.contains(path.getParent().toUri().getPath())) {
      throw refusal(path, "it is a home directory");
    } else if (HOME_PARENTS.contains(path.toUri().getPath())) {
      throw refusal(path, "it holds home directories");
    }
  }

  private static UserException refusal(Path path, String reason) {
    return new UserException(
        "Refusing to change " + path + ": " + reason + ". Name a directory of the data's own");
  }
}

package io.nightjar.scheduler.storage;

import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * Where lasting files lie. Every path is qualified.
 *
 * @param state private to one user: runs, their history and the trash
 */
public record StateLayout(Path state, Path warehouse, Path catalog) {
  public static StateLayout of(Installation installation, RunSettings settings, DurableFiles files)
      throws IOException {
    Path byDefault =
        installation.hasCluster() && !"file".equals(files.qualify("/").toUri().getScheme())
            ? new Path(files.homeDirectory(new Path("/")), ".nightjar")
            : new Path("file", null, installation.localDirectory().toString());
    Path state = configured(settings, Setting.STATE_DIRECTORY, byDefault, files);
    return new StateLayout(
        state,
        configured(settings, Setting.WAREHOUSE_DIRECTORY, new Path(state, "warehouse"), files),
        configured(settings, Setting.CATALOG_DIRECTORY, new Path(state, "catalog"), files));
  }

  private static Path configured(
      RunSettings settings, Setting setting, Path byDefault, DurableFiles files)
      throws IOException {
    Optional<String> location = settings.text(setting);
    return location.isPresent() ? files.qualify(location.get()) : byDefault;
  }

  public Path runs() {
    return new Path(state, "runs");
  }

  public Path history() {
    return new Path(state, "history");
  }

  /** Summaries of tables, and remembered sizes. */
  public Path statistics() {
    return new Path(state, "statistics");
  }

  public Path trash() {
    return new Path(state, "trash");
  }

  /** The jars that tasks on a cluster load. */
  public Path libraries() {
    return new Path(state, "lib");
  }
}

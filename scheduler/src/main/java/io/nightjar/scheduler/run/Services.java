package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.Runs;
import io.nightjar.scheduler.publish.CatalogStore;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.storage.StateLayout;
import io.nightjar.scheduler.storage.Trash;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Coordinators;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.Map;

/** The parts that all runs of one process share. */
public record Services(
    Installation installation,
    RunSettings settings,
    Clock clock,
    DurableFiles files,
    StateLayout layout,
    Coordinator coordinator,
    Runs runs,
    StageRunners runners)
    implements Closeable {
  /** Connects to ZooKeeper, which in embedded mode may mean starting it. */
  public static Services open(
      Installation installation,
      RunSettings settings,
      Clock clock,
      DurableSteps steps,
      StageRunners.Factory runnerFactory)
      throws IOException {
    DurableFiles files = new DurableFiles(settings.hadoop(), steps);
    String user = installation.user();
    installation.makeLocalDirectory();
    Coordinator coordinator =
        settings.text(Setting.ZOOKEEPER_CONNECT).isEmpty()
            ? Coordinators.embedded(installation.localDirectory(), settings, steps)
            : Coordinators.ensemble(
                user,
                files,
                StateLayout.of(installation, settings, files).state(),
                settings,
                steps);
    try {
      StateLayout layout = StateLayout.of(installation, settings, files);
      files.makePrivateDirectory(layout.state());
      return new Services(
          installation,
          settings,
          clock,
          files,
          layout,
          coordinator,
          new Runs(coordinator, files, layout, user, clock),
          new StageRunners(installation, layout, runnerFactory));
    } catch (IOException | RuntimeException e) {
      coordinator.close();
      throw e;
    }
  }

  /** How many tasks run at once, here or on the cluster. */
  public int slots(boolean onCluster) throws IOException {
    return runners.get(onCluster, settings, Map.of()).slots();
  }

  Trash trash() {
    return new Trash(files, layout.trash(), clock);
  }

  CatalogStore catalog() {
    return new CatalogStore(coordinator, files, layout.catalog());
  }

  @Override
  public void close() throws IOException {
    try (coordinator) {
      runners.close();
    }
  }
}

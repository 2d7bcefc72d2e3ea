package io.nightjar.scheduler.run;

import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.storage.StateLayout;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.local.LocalStageRunner;
import io.nightjar.stages.yarn.YarnStageRunner;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A process's ways of running stages. Each is made when it is first needed. */
public final class StageRunners implements Closeable {
  private final Installation installation;
  private final StateLayout layout;
  private final Factory factory;
  private final Map<Key, StageRunner> runners = new HashMap<>();
  private @Nullable TemporaryDirectory temporary;

  /** Makes runners. */
  public interface Factory {
    /** Hadoop's local job runner, and YARN. */
    Factory HADOOP = new Factory() {};

    default StageRunner local(Configuration configuration, Path temporaryDirectory)
        throws IOException {
      return new LocalStageRunner(configuration, temporaryDirectory);
    }

    default StageRunner cluster(Configuration configuration, StateLayout layout)
        throws IOException {
      return new YarnStageRunner(configuration, layout.libraries());
    }
  }

  private record Key(boolean onCluster, Map<String, String> overrides) {}

  StageRunners(Installation installation, StateLayout layout, Factory factory) {
    this.installation = installation;
    this.layout = layout;
    this.factory = factory;
  }

  /** The runner for the process's settings with some replaced. */
  synchronized StageRunner get(
      boolean onCluster, RunSettings settings, Map<String, String> overrides) throws IOException {
    Key key = new Key(onCluster, Map.copyOf(overrides));
    StageRunner runner = runners.get(key);
    if (runner == null) {
      Configuration configuration = settings.with(overrides).hadoop();
      runner =
          onCluster
              ? factory.cluster(configuration, layout)
              : factory.local(configuration, temporaryDirectory());
      runners.put(key, runner);
    }
    return runner;
  }

  private Path temporaryDirectory() throws IOException {
    if (temporary == null) {
      temporary = TemporaryDirectory.create(installation.localDirectory());
    }
    return temporary.path();
  }

  @Override
  public synchronized void close() {
    for (StageRunner runner : runners.values()) {
      Threads.attempt(runner::close);
    }
    if (temporary != null) {
      Threads.attempt(temporary::close);
    }
  }
}

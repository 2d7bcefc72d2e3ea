package io.nightjar.scheduler.run;

import io.nightjar.catalog.Catalog;
import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.compiler.parse.ScriptState;
import io.nightjar.compiler.plan.Resources;
import io.nightjar.compiler.statement.Locations;
import io.nightjar.compiler.statement.StatementCompiler;
import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.StateLayout;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageRunner;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where one statement's stages run, and with what settings. */
final class Placement {
  /** Local tasks share one copy of a broadcast table. */
  private static final int HEAP_PER_BROADCAST = 6;

  /** A task on a cluster has a copy of its own, and may join to several. */
  private static final int TASK_MEMORY_PER_BROADCAST = 4;

  private final Services services;
  private final Submission.Mode mode;
  private final Map<String, String> overrides;
  private final RunSettings settings;

  Placement(Services services, Submission submission, ScriptState state) {
    this.services = services;
    boolean hasCluster = services.installation().hasCluster();
    if (submission.mode() == Submission.Mode.CLUSTER && !hasCluster) {
      throw new UserException("--mode cluster needs a cluster: set HADOOP_CONF_DIR");
    }
    mode = hasCluster ? submission.mode() : Submission.Mode.LOCAL;
    overrides = new HashMap<>(state.runSettings());
    overrides.put(Locations.WORKING_DIRECTORY, submission.qualifiedWorkingDirectory());
    settings = services.settings().with(overrides);
  }

  RunSettings settings() {
    return settings;
  }

  StateLayout layout() throws IOException {
    StateLayout own = services.layout();
    Optional<String> warehouse = settings.text(Setting.WAREHOUSE_DIRECTORY);
    return warehouse.isEmpty()
        ? own
        : new StateLayout(own.state(), services.files().qualify(warehouse.get()), own.catalog());
  }

  StatementCompiler compiler(Catalog catalog, Coefficients coefficients) throws IOException {
    return new StatementCompiler(
        catalog, settings.hadoop(), layout().warehouse().toString(), resources(coefficients));
  }

  boolean goesToCluster(StageAttempt attempt) {
    return attempt.inputBytes() > clusterBytes();
  }

  private long clusterBytes() {
    return switch (mode) {
      case CLUSTER -> -1;
      case AUTO -> settings.bytes(Setting.CLUSTER_THRESHOLD);
      case LOCAL -> Long.MAX_VALUE;
    };
  }

  StageRunner runner(boolean onCluster) throws IOException {
    return services.runners().get(onCluster, services.settings(), overrides);
  }

  /** A plan whose stages may run in either place must fit both. */
  private Resources resources(Coefficients coefficients) throws IOException {
    int slots = runner(mode != Submission.Mode.LOCAL).slots();
    long memory = Long.MAX_VALUE;
    long broadcast = Long.MAX_VALUE;
    if (mode != Submission.Mode.CLUSTER) {
      memory = runner(false).taskMemoryBytes();
      broadcast = Runtime.getRuntime().maxMemory() / HEAP_PER_BROADCAST;
    }
    if (mode != Submission.Mode.LOCAL) {
      memory = Math.min(memory, runner(true).taskMemoryBytes());
      broadcast = Math.min(broadcast, runner(true).taskMemoryBytes() / TASK_MEMORY_PER_BROADCAST);
    }
    return new Resources(
        isSet(Setting.TASK_SLOTS) ? settings.count(Setting.TASK_SLOTS) : slots,
        isSet(Setting.TASK_MEMORY) ? settings.bytes(Setting.TASK_MEMORY) : memory,
        isSet(Setting.BROADCAST_MAX) ? settings.bytes(Setting.BROADCAST_MAX) : broadcast,
        settings.isOn(Setting.OPTIMIZER),
        coefficients,
        clusterBytes());
  }

  private boolean isSet(Setting setting) {
    return settings.text(setting).isPresent();
  }
}

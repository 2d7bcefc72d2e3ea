package io.nightjar.stages.yarn;

import io.nightjar.stages.graph.Fingerprint;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.FinishedJob;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.manifest.Manifests;
import io.nightjar.stages.mapreduce.Mailbox;
import io.nightjar.stages.mapreduce.StageJobs;
import io.nightjar.stages.mapreduce.TaskHosts;
import io.nightjar.stages.split.Extent;
import io.nightjar.stages.task.JobPlan;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/** Runs stages as MapReduce jobs on YARN. They outlive this process, and can be found again. */
public final class YarnStageRunner implements StageRunner {
  // A container takes seconds to start.
  private static final long MIN_TASK_BYTES = 32 << 20;

  private final Configuration configuration;
  private final Path libraryDirectory;
  private final YarnSettings settings;
  private @Nullable YarnClient yarn;
  private @Nullable List<Path> libraries;

  /**
   * Makes a runner, which connects when it is first used.
   *
   * @param libraryDirectory where this user's task jars are kept on the cluster from run to run
   */
  public YarnStageRunner(Configuration configuration, Path libraryDirectory) {
    this.configuration = configuration;
    this.libraryDirectory = libraryDirectory;
    settings = YarnSettings.of(configuration);
  }

  @Override
  public int slots() {
    return settings.slots();
  }

  @Override
  public long taskMemoryBytes() {
    return settings.taskMemoryBytes();
  }

  @Override
  public StageJob start(StageAttempt attempt) throws IOException {
    JobPlan plan = JobPlan.of(attempt, slots(), MIN_TASK_BYTES, taskMemoryBytes());
    new Mailbox(configuration, attempt.directory()).writePlan(plan);
    try (Job job = Job.getInstance(configuration, attempt.name().replace("${", "$ {"))) {
      Configuration jobSettings = job.getConfiguration();
      StageJobs.configure(jobSettings, plan);
      settings.configure(jobSettings, plan, attempt.inputBytes());
      HadoopConfigurations.addJobTag(jobSettings, tag(attempt.directory()));
      for (Path library : libraries()) {
        job.addFileToClassPath(library);
      }
      TokenCache.obtainTokensForNamenodes(job.getCredentials(), pathsUsed(attempt), jobSettings);
      submit(job);
      ApplicationId application = TypeConverter.toYarn(job.getJobID()).getAppId();
      return new YarnJob(yarn(), application, configuration, attempt.directory());
    }
  }

  private static void submit(Job job) throws IOException {
    try {
      job.submit();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    } finally {
      TaskHosts.end(job.getConfiguration());
    }
  }

  private static Path[] pathsUsed(StageAttempt attempt) {
    List<Path> paths = new ArrayList<>(List.of(attempt.directory()));
    for (Extent extent : attempt.extents()) {
      if (!extent.path().isEmpty()) {
        paths.add(new Path(extent.path()));
      }
    }
    return paths.toArray(new Path[0]);
  }

  @Override
  public Optional<StageJob> attach(Path directory) throws IOException {
    Optional<StageJob> finished = finished(directory);
    if (finished.isPresent()) {
      return finished;
    }
    try {
      for (ApplicationReport report : yarn().getApplications(null, null, Set.of(tag(directory)))) {
        if (!YarnJob.hasEnded(report)) {
          return Optional.of(
              new YarnJob(yarn(), report.getApplicationId(), configuration, directory));
        }
      }
    } catch (YarnException e) {
      throw new IOException("cannot list YARN's applications: " + e.getMessage(), e);
    }
    // It may have succeeded since the first look.
    return finished(directory);
  }

  private Optional<StageJob> finished(Path directory) throws IOException {
    return Manifests.find(configuration, directory).map(FinishedJob::new);
  }

  private static String tag(Path directory) {
    return "nightjar-" + Fingerprint.of(directory.toString());
  }

  private synchronized List<Path> libraries() throws IOException {
    if (libraries == null) {
      libraries =
          TaskLibraries.upload(
              TaskLibraries.installed(),
              libraryDirectory.getFileSystem(configuration),
              libraryDirectory);
    }
    return libraries;
  }

  private synchronized YarnClient yarn() {
    if (yarn == null) {
      YarnClient client = YarnClient.createYarnClient();
      client.init(new YarnConfiguration(configuration));
      client.start();
      yarn = client;
    }
    return yarn;
  }

  /** Disconnects. Jobs go on. */
  @Override
  public synchronized void close() throws IOException {
    if (yarn != null) {
      yarn.close();
    }
  }
}

package io.nightjar.stages.local;

import io.nightjar.runtime.error.UserException;
import io.nightjar.stages.hadoop.BareClassLoader;
import io.nightjar.stages.hadoop.ClassLoaderScope;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.hadoop.Settings;
import io.nightjar.stages.job.FinishedJob;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.manifest.Manifests;
import io.nightjar.stages.mapreduce.NumberedSplit;
import io.nightjar.stages.mapreduce.StageJobs;
import io.nightjar.stages.mapreduce.TaskHosts;
import io.nightjar.stages.task.JobPlan;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.split.JobSplitWriter;
import org.apache.hadoop.security.Credentials;

/** Runs stages in this JVM, on Hadoop's local job runner. */
public final class LocalStageRunner implements StageRunner {
  private static final int MAX_SLOTS = 1024;
  private static final long MIN_TASK_BYTES = 1 << 20;

  private final Configuration configuration;
  private final Path temporaryDirectory;
  private final MachineShares shares;
  private final String idPrefix = "local" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
  private final List<LocalJob> running = new ArrayList<>();

  private int jobCount;

  /**
   * Makes a runner. However many there are, their tasks share this JVM's cores and heap.
   *
   * @param temporaryDirectory for shuffled and spilled rows, which each job removes as it ends
   */
  public LocalStageRunner(Configuration configuration, Path temporaryDirectory) {
    this.configuration = configuration;
    this.temporaryDirectory = temporaryDirectory.toAbsolutePath();
    if (this.temporaryDirectory.toString().matches("(?s).*(,|\\$\\{).*")) {
      throw new UserException(
          "Hadoop cannot keep temporary files in "
              + this.temporaryDirectory
              + ", as it reads ',' and '${' in a path as syntax; choose another state directory");
    }
    shares =
        new MachineShares(
            (int)
                Settings.number(
                    configuration,
                    Settings.LOCAL_SLOTS,
                    MachineShares.defaultSlots(),
                    1,
                    MAX_SLOTS));
  }

  /** Loads what the first job will need. It pays to call this early, on another thread. */
  public static void warmUp() {
    try (ClassLoaderScope ignored = BareClassLoader.enter()) {
      new JobConf().writeXml(OutputStream.nullOutputStream());
      new Counters().findCounter(TaskCounter.MAP_INPUT_RECORDS);
      ManagementFactory.getGarbageCollectorMXBeans();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int slots() {
    return shares.slots();
  }

  @Override
  public long taskMemoryBytes() {
    return shares.taskMemoryBytes();
  }

  @Override
  public StageJob start(StageAttempt attempt) throws IOException {
    JobPlan plan = JobPlan.of(attempt, slots(), MIN_TASK_BYTES, taskMemoryBytes());
    JobID id = nextId();
    Path directory = Files.createDirectories(temporaryDirectory.resolve(id.toString()));
    LocalJob job = new LocalJob(id.toString(), plan, configuration, directory, shares);
    Configuration settings = settings(plan, directory);
    TaskHosts.register(settings, job);
    try (ClassLoaderScope ignored = BareClassLoader.enter()) {
      submit(job, id, settings, HadoopConfigurations.hadoopPath(directory.resolve("submit")));
    } catch (IOException | RuntimeException | Error e) {
      TaskHosts.end(settings);
      throw e;
    }
    return job;
  }

  private synchronized JobID nextId() {
    return new JobID(idPrefix, ++jobCount);
  }

  /** Only what Hadoop needs: tasks open their files with the runner's own configuration. */
  private Configuration settings(JobPlan plan, Path directory) {
    Configuration settings = HadoopConfigurations.minimal();
    StageJobs.configure(settings, plan);
    LocalShufflePlugins.configure(settings);
    settings.set(MRConfig.LOCAL_DIR, directory.toString());
    settings.set(MRJobConfig.WORKING_DIR, "file:/");
    settings.set(MRConfig.RESOURCE_CALCULATOR_PROCESS_TREE, NoProcessTree.class.getName());
    // With a spare thread, Hadoop sets up the next task while the slots are still busy.
    settings.setInt(LocalJobRunner.LOCAL_MAX_MAPS, slots() + 1);
    settings.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, slots() + 1);
    return settings;
  }

  /**
   * Does what {@code Job.submit} would, less what only a cluster needs: a lookup of the host's
   * name, a shuffle secret, and a search for YARN's client.
   */
  private void submit(
      LocalJob job, JobID id, Configuration settings, org.apache.hadoop.fs.Path directory)
      throws IOException {
    FileSystem fileSystem = FileSystem.getLocal(settings);
    NumberedSplit[] splits = new NumberedSplit[job.plan().splits().size()];
    Arrays.setAll(splits, number -> new NumberedSplit(number, 0, List.of()));
    try {
      JobSplitWriter.createSplitFiles(directory, settings, fileSystem, splits);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    try (OutputStream output = fileSystem.create(JobSubmissionFiles.getJobConfPath(directory))) {
      output.write(JobXml.of(settings));
    }
    // A runner never forgets a job, so each job has its own.
    new LocalJobRunner(settings).submitJob(id, directory.toString(), new Credentials());
    synchronized (this) {
      running.removeIf(LocalJob::hasEnded);
      running.add(job);
    }
  }

  @Override
  public Optional<StageJob> attach(org.apache.hadoop.fs.Path directory) throws IOException {
    return Manifests.find(configuration, directory).map(FinishedJob::new);
  }

  /** Kills the jobs that still run. */
  @Override
  public synchronized void close() {
    running.forEach(LocalJob::kill);
  }
}

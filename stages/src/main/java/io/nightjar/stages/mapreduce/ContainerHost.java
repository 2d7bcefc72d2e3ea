package io.nightjar.stages.mapreduce;

import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.task.Failures;
import io.nightjar.stages.task.JobPlan;
import io.nightjar.stages.task.TaskHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ShutdownHookManager;

/** Hosts tasks in a YARN container, which speaks to the submitter through {@link Mailbox}. */
final class ContainerHost extends TaskHost {
  private final Mailbox mailbox;

  private ContainerHost(JobPlan plan, Configuration configuration, Mailbox mailbox)
      throws IOException {
    super(plan, configuration);
    this.mailbox = mailbox;
  }

  static ContainerHost load(Configuration job, org.apache.hadoop.fs.Path directory)
      throws IOException {
    Configuration configuration = new Configuration(job);
    HadoopConfigurations.usePlainLocalFileSystem(configuration);
    // Hadoop has cached its own by now, which writes .crc files and cannot sync.
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    Mailbox mailbox = new Mailbox(configuration, directory);
    return new ContainerHost(mailbox.readPlan(), configuration, mailbox);
  }

  /** Hadoop points this at the container's own directory, which the NodeManager removes. */
  @Override
  public Path spillRoot() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  @Override
  public void runTask(String taskAttemptId, Work work) throws IOException {
    // The submitter kills a doomed job, but it may be dead itself.
    Optional<StageFailure> doomed = mailbox.readFinalFailure();
    if (doomed.isPresent()) {
      throw new IOException(doomed.get().getMessage());
    }
    runCommit(taskAttemptId, work);
  }

  @Override
  public void runCommit(String id, Work work) throws IOException {
    try {
      work.run();
    } catch (IOException | RuntimeException | Error e) {
      if (ShutdownHookManager.get().isShutdownInProgress()) {
        // The container is being stopped, and whatever broke as it went is not the cause.
        throw e;
      }
      try {
        // On a full disk, this makes room for the report and for the next attempt.
        files().fileSystem().delete(files().taskDirectory(id), true);
        mailbox.writeFailure(id, Failures.of(e));
      } catch (IOException unreported) {
        e.addSuppressed(unreported);
      }
      throw e;
    }
  }
}

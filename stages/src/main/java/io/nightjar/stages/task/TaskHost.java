package io.nightjar.stages.task;

import io.nightjar.stages.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** A job as its tasks in this JVM see it: what differs between the local runner and YARN. */
public abstract class TaskHost {
  /** The work of a task. */
  public interface Work {
    void run() throws IOException;
  }

  private final JobPlan plan;
  private final Configuration configuration;
  private final JobFiles files;
  private final SharedValues sharedValues = new SharedValues();

  protected TaskHost(JobPlan plan, Configuration configuration) throws IOException {
    this.plan = plan;
    this.configuration = configuration;
    files = new JobFiles(configuration, plan.directory());
  }

  public final JobPlan plan() {
    return plan;
  }

  /** The settings with which to open files. */
  public final Configuration configuration() {
    return configuration;
  }

  public final JobFiles files() {
    return files;
  }

  public final SharedValues sharedValues() {
    return sharedValues;
  }

  /** The local directory under which tasks spill. */
  public abstract Path spillRoot();

  /** Runs a task, and keeps the cause of a failure for whoever waits for the job. */
  public abstract void runTask(String taskAttemptId, Work work) throws IOException;

  /** Runs a step that commits a task or the job, and keeps the cause of a failure likewise. */
  public abstract void runCommit(String id, Work work) throws IOException;

  /** Called when the stage's manifest has been stored. */
  public void jobCommitted(Manifest manifest) {}

  /** Called once, however the job ended. */
  public void jobEnded() {}
}

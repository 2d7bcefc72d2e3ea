package io.nightjar.stages.mapreduce;

import io.nightjar.stages.task.TaskHost;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Takes no records, since tasks write their own files, but commits those: see {@link JobFiles}. */
public final class StageOutputFormat extends NullOutputFormat<Object, Object> {
  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
    return new Committer();
  }

  private static final class Committer extends OutputCommitter {
    @Override
    public void setupJob(JobContext context) {}

    @Override
    public void setupTask(TaskAttemptContext context) {}

    @Override
    public boolean needsTaskCommit(TaskAttemptContext context) throws IOException {
      return TaskHosts.of(context.getConfiguration()).plan().reducers() == 0
          || context.getTaskAttemptID().getTaskType() == TaskType.REDUCE;
    }

    @Override
    public void commitTask(TaskAttemptContext context) throws IOException {
      TaskHost host = TaskHosts.of(context.getConfiguration());
      TaskAttemptID attempt = context.getTaskAttemptID();
      host.runCommit(
          "commit-" + attempt,
          () -> host.files().commitTask(attempt.toString(), attempt.getTaskID().getId()));
    }

    /** Deletes nothing: an attempt that died just after its commit may still be the winner. */
    @Override
    public void abortTask(TaskAttemptContext context) {}

    @Override
    public void commitJob(JobContext context) throws IOException {
      TaskHost host = TaskHosts.of(context.getConfiguration());
      String jobId = context.getJobID().toString();
      host.runCommit(jobId, () -> host.jobCommitted(host.files().commitJob(host.plan(), jobId)));
      TaskHosts.end(context.getConfiguration());
    }

    @Override
    public void abortJob(JobContext context, JobStatus.State state) {
      TaskHosts.end(context.getConfiguration());
    }

    @Override
    public boolean isCommitJobRepeatable(JobContext context) {
      return true;
    }

    /** A new application master keeps the tasks that were committed, and they need no repair. */
    @Override
    public boolean isRecoverySupported(JobContext context) {
      return true;
    }
  }
}

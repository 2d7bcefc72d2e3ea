package io.nightjar.stages.mapreduce;

import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import io.nightjar.stages.shuffle.ShuffleReader;
import io.nightjar.stages.task.StageTask;
import io.nightjar.stages.task.TaskHost;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** Runs a reduce task. It writes to the stage's sink, so it gives Hadoop no records. */
public final class StageReducer
    extends Reducer<ShuffleKey, ShuffleBlock, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException {
    TaskHost host = TaskHosts.of(context.getConfiguration());
    TaskAttemptID attempt = context.getTaskAttemptID();
    StageTask task = new StageTask(host, attempt.toString(), attempt.getTaskID().getId(), context);
    host.runTask(attempt.toString(), () -> task.reduce(new ShuffleReader(context)));
  }
}

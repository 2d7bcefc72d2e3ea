package io.nightjar.stages.mapreduce;

import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import io.nightjar.stages.task.StageTask;
import io.nightjar.stages.task.TaskHost;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs a map task. Its one input record is the number of its split. */
public final class StageMapper extends Mapper<IntWritable, NullWritable, ShuffleKey, ShuffleBlock> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    TaskHost host = TaskHosts.of(context.getConfiguration());
    String attemptId = context.getTaskAttemptID().toString();
    while (context.nextKeyValue()) {
      StageTask task = new StageTask(host, attemptId, context.getCurrentKey().get(), context);
      host.runTask(attemptId, () -> task.map((key, block) -> send(context, key, block)));
    }
  }

  private void send(Context context, ShuffleKey key, ShuffleBlock block) throws IOException {
    try {
      context.write(key, block);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}

package io.nightjar.stages.local;

import static java.util.Objects.requireNonNull;

import io.nightjar.stages.mapreduce.TaskHosts;
import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Puts {@link LocalShuffle} in the two places where Hadoop lets a job bring its own shuffle. */
final class LocalShufflePlugins {
  private LocalShufflePlugins() {}

  static void configure(Configuration job) {
    job.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, Collector.class.getName());
    job.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, Consumer.class.getName());
  }

  private static LocalShuffle shuffleOf(Configuration job) throws IOException {
    return ((LocalJob) TaskHosts.of(job)).shuffle();
  }

  /** The map side. */
  static final class Collector implements MapOutputCollector<ShuffleKey, ShuffleBlock> {
    private @Nullable JobConf task;

    @Override
    public void init(MapOutputCollector.Context context) {
      task = context.getJobConf();
    }

    @Override
    public void collect(ShuffleKey key, ShuffleBlock block, int partition) throws IOException {
      shuffleOf(requireNonNull(task)).add(key, block);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      // Otherwise the task would search the disk for an output file, to report its size.
      requireNonNull(task).setNumReduceTasks(0);
    }
  }

  /** The reduce side. */
  static final class Consumer implements ShuffleConsumerPlugin<ShuffleKey, ShuffleBlock> {
    private ShuffleConsumerPlugin.@Nullable Context<ShuffleKey, ShuffleBlock> context;

    @Override
    public void init(ShuffleConsumerPlugin.Context<ShuffleKey, ShuffleBlock> context) {
      this.context = context;
    }

    @Override
    public RawKeyValueIterator run() throws IOException {
      int partition = requireNonNull(context).getReduceId().getTaskID().getId();
      return shuffleOf(context.getJobConf()).take(partition);
    }

    @Override
    public void close() {}
  }
}

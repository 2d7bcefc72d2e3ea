package io.nightjar.stages.mapreduce;

import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import io.nightjar.stages.shuffle.ShufflePartitioner;
import io.nightjar.stages.task.JobPlan;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The part of a job's configuration that is the same wherever it runs. */
public final class StageJobs {
  private StageJobs() {}

  public static void configure(Configuration job, JobPlan plan) {
    TaskHosts.locate(job, plan);
    job.setBoolean("mapred.mapper.new-api", true);
    job.setBoolean("mapred.reducer.new-api", true);
    job.set(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, StageInputFormat.class.getName());
    job.set(MRJobConfig.MAP_CLASS_ATTR, StageMapper.class.getName());
    job.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, StageOutputFormat.class.getName());
    job.setInt(MRJobConfig.NUM_REDUCES, plan.reducers());
    if (plan.reducers() > 0) {
      job.set(MRJobConfig.MAP_OUTPUT_KEY_CLASS, ShuffleKey.class.getName());
      job.set(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, ShuffleBlock.class.getName());
      job.set(MRJobConfig.PARTITIONER_CLASS_ATTR, ShufflePartitioner.class.getName());
      job.set(MRJobConfig.GROUP_COMPARATOR_CLASS, ShuffleKey.Grouping.class.getName());
      job.set(MRJobConfig.REDUCE_CLASS_ATTR, StageReducer.class.getName());
    }
    // Hadoop's default also names Avro's serializations, which are slow to load.
    job.set("io.serializations", "org.apache.hadoop.io.serializer.WritableSerialization");
  }
}

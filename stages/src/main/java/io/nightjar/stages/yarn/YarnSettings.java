package io.nightjar.stages.yarn;

import io.nightjar.stages.hadoop.Settings;
import io.nightjar.stages.task.JobPlan;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * How jobs use a cluster.
 *
 * @param containerMegabytes the memory of each task's container
 * @param uberBytes the largest input whose tasks run inside the application master
 */
record YarnSettings(int slots, int containerMegabytes, long uberBytes) {
  private static final long MEGABYTE = 1 << 20;
  private static final int MAX_UBER_MAPS = 9;
  private static final int MAX_SORT_MEGABYTES = 512;
  // Native codecs hold off the collector, and Java 17 would soon call that being out of memory.
  private static final String JAVA_OPTIONS =
      "-Xss16m -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100";

  static YarnSettings of(Configuration configuration) {
    return new YarnSettings(
        (int) Settings.number(configuration, Settings.CLUSTER_SLOTS, 32, 1, 10_000),
        (int) Settings.number(configuration, Settings.CONTAINER_MEGABYTES, 2048, 512, 1 << 20),
        Settings.number(configuration, Settings.UBER_BYTES, 64 * MEGABYTE, 0, Long.MAX_VALUE));
  }

  /** The heap leaves room in the container for the JVM itself and for native codecs. */
  private int heapMegabytes() {
    return containerMegabytes - Math.max(256, containerMegabytes / 5);
  }

  long taskMemoryBytes() {
    return heapMegabytes() * MEGABYTE * 2 / 5;
  }

  void configure(Configuration job, JobPlan plan, long inputBytes) {
    job.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    // Our libraries come first for our classes, and the cluster's stay first for Hadoop's.
    job.setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
    // Hadoop makes its own file systems before it has a class loader that could find ours.
    job.unset("fs.file.impl");
    // A task's progress is not measured, so every long one would look like a straggler.
    job.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    job.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    // Reducers that start early would hold the containers that maps wait for.
    job.setFloat(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, 1);
    job.setInt(MRJobConfig.JOB_RUNNING_MAP_LIMIT, slots);
    job.setInt(MRJobConfig.JOB_RUNNING_REDUCE_LIMIT, slots);
    configureMemory(job, inputBytes);

    boolean uber =
        inputBytes < uberBytes && plan.splits().size() <= MAX_UBER_MAPS && plan.reducers() <= 1;
    job.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, uber);
    if (uber) {
      job.setInt(MRJobConfig.JOB_UBERTASK_MAXMAPS, MAX_UBER_MAPS);
      job.setLong(MRJobConfig.JOB_UBERTASK_MAXBYTES, Long.MAX_VALUE);
      job.setInt(MRJobConfig.MR_AM_VMEM_MB, containerMegabytes);
      job.set(MRJobConfig.MR_AM_COMMAND_OPTS, javaOptions(job, MRJobConfig.MR_AM_COMMAND_OPTS));
    }
  }

  private void configureMemory(Configuration job, long inputBytes) {
    job.setInt(MRJobConfig.MAP_MEMORY_MB, containerMegabytes);
    job.setInt(MRJobConfig.REDUCE_MEMORY_MB, containerMegabytes);
    job.set(MRJobConfig.MAP_JAVA_OPTS, javaOptions(job, MRJobConfig.MAP_JAVA_OPTS));
    job.set(MRJobConfig.REDUCE_JAVA_OPTS, javaOptions(job, MRJobConfig.REDUCE_JAVA_OPTS));
    long largestSortBuffer = Math.min(MAX_SORT_MEGABYTES, heapMegabytes() / 8);
    job.setLong(MRJobConfig.IO_SORT_MB, Math.min(largestSortBuffer, 8 + inputBytes / MEGABYTE * 4));
    // Fetched blocks share the heap with the operators.
    job.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.4f);
    job.setFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0.3f);
  }

  /** The site's options, then ours, since the JVM takes the last of two. */
  private String javaOptions(Configuration job, String key) {
    return (job.get(key, "") + " -Xmx" + heapMegabytes() + "m " + JAVA_OPTIONS).strip();
  }
}

package io.nightjar.stages.mapreduce;

import io.nightjar.stages.task.JobPlan;
import io.nightjar.stages.task.TaskHost;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The jobs that have tasks in this JVM. Hadoop makes mappers, reducers and committers by reflection
 * and hands them only text, so this is how they find their job.
 */
public final class TaskHosts {
  private static final String DIRECTORY = "nightjar.job.directory";
  private static final Map<String, TaskHost> HOSTS = new ConcurrentHashMap<>();

  private TaskHosts() {}

  static void locate(Configuration job, JobPlan plan) {
    // Escaped, or Hadoop would expand what looks like a variable in the path.
    job.set(DIRECTORY, plan.directory().toUri().toASCIIString().replace("$", "%24"));
  }

  /** Gives a configured job its host in this JVM, until {@link #end}. */
  public static void register(Configuration job, TaskHost host) {
    HOSTS.put(job.get(DIRECTORY), host);
  }

  /** The host of a job. In a container, the first call loads the job's plan. */
  public static TaskHost of(Configuration job) throws IOException {
    String directory = job.get(DIRECTORY);
    TaskHost host = HOSTS.get(directory);
    if (host == null) {
      host = ContainerHost.load(job, new Path(URI.create(directory)));
      HOSTS.put(directory, host);
    }
    return host;
  }

  /** Releases what this JVM holds for a job. */
  public static void end(Configuration job) {
    TaskHost host = HOSTS.remove(job.get(DIRECTORY));
    if (host != null) {
      host.sharedValues().clear();
      host.jobEnded();
    }
  }
}

package io.nightjar.it.chaos;

import io.nightjar.it.cluster.DevCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

/** {@code bin/chaos cluster}. */
@CommandLine.Command(
    name = "cluster",
    description =
        "Starts HDFS, YARN and ZooKeeper, and brings about one fault under each of several runs.")
final class ClusterChaos extends Experiment {
  @CommandLine.Parameters(
      paramLabel = "FAULT",
      description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  private Set<ClusterFault> faults = EnumSet.allOf(ClusterFault.class);

  @Override
  void run(Path directory) throws IOException, InterruptedException {
    List<ClusterFault> failed = new ArrayList<>();
    try (DevCluster cluster = new DevCluster(directory)) {
      cluster.start();
      System.out.println(
          "The cluster is up, on "
              + (cluster.isIsolated() ? "a network of its own" : "this machine's loopback"));
      for (ClusterFault fault : faults) {
        long start = System.nanoTime();
        try {
          String outcome = new ClusterTrial(cluster, fault, directory).run();
          System.out.printf("%-16s survived %4.0f s  %s%n", fault, secondsSince(start), outcome);
        } catch (IOException e) {
          System.out.printf(
              "%-16s FAILED   %4.0f s  %s%n", fault, secondsSince(start), e.getMessage());
          failed.add(fault);
        }
      }
    }
    check(failed.isEmpty(), "Not survived: " + failed);
  }
}

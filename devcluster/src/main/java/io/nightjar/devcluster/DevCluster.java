package io.nightjar.devcluster;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code nightjar dev-cluster}: HDFS, YARN and ZooKeeper in one process, on loopback. */
@Command(
    name = "nightjar dev-cluster",
    description = {
      "Starts HDFS, YARN and ZooKeeper on loopback, and stays until it is signalled.",
      "Use DIR/conf as HADOOP_CONF_DIR and NIGHTJAR_CONF_DIR."
    })
public final class DevCluster implements Callable<Integer> {
  private static final int SURROUNDINGS_FAILED = 75;

  @Option(
      names = "--dir",
      required = true,
      paramLabel = "DIR",
      description = "Holds the data, logs and configuration. A later start finds them again.")
  private Path directory = Path.of("");

  @Option(
      names = "--daemons",
      split = ",",
      paramLabel = "NAME",
      description =
          "Starts only these, beside other commands with the same DIR: any of"
              + " ${COMPLETION-CANDIDATES}.")
  private Set<Daemon> daemons = EnumSet.allOf(Daemon.class);

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  public static void main(String[] arguments) {
    int status =
        new CommandLine(new DevCluster())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  command.getErr().println("dev-cluster: " + failure);
                  return SURROUNDINGS_FAILED;
                })
            .execute(arguments);
    stop(status);
  }

  /** The daemons recover from a crash in less time than they take to stop in order. */
  private static void stop(int status) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(status);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // Each daemon locks its own byte of one file.
  public Integer call() throws Exception {
    Path home =
        Files.createDirectories(
            directory.toAbsolutePath().normalize(),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    if (!home.toString().matches("[\\w./+=@~-]+")) {
      System.err.println(
          "dev-cluster: YARN cannot run containers in "
              + home
              + "; choose a path of plain letters, digits and . / + = @ ~ _ -");
      return CommandLine.ExitCode.USAGE;
    }
    try (FileChannel lock =
        FileChannel.open(
            home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      for (Daemon daemon : daemons) {
        if (lock.tryLock(daemon.ordinal(), 1, false) == null) {
          throw new IOException("another dev-cluster runs the " + daemon + " of " + home);
        }
      }
      System.setProperty("nightjar.cluster.log", home.resolve("cluster.log").toString());
      System.setProperty("log4j.configuration", "io/nightjar/devcluster/log4j.properties");
      // Guice would warn on standard error that there are several web servers.
      java.util.logging.LogManager.getLogManager().reset();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(0)));
      serve(home, lock);
    }
    return 0;
  }

  private void serve(Path home, FileChannel lock) throws IOException, InterruptedException {
    // Lets several daemons register their metrics in one JVM.
    DefaultMetricsSystem.setMiniClusterMode(true);
    // Commands that start together must agree on the ports.
    FileLock settling = lock.lock(Daemon.values().length, 1, false);
    ClusterSettings settings = new ClusterSettings(home);
    Path configuration = settings.writeFiles();
    settling.release();
    new Daemons(home, settings).start(daemons);
    System.out.println("ready: HADOOP_CONF_DIR and NIGHTJAR_CONF_DIR are " + configuration);
    Thread.currentThread().join();
  }
}

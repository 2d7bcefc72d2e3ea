package io.nightjar.it.cluster;

import io.nightjar.it.peer.Checkout;
import io.nightjar.it.process.Command;
import io.nightjar.it.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * {@code bin/nightjar dev-cluster} with each daemon in a process of its own, and commands against
 * it. Where the machine allows it, they share a network namespace that has only loopback.
 */
public final class DevCluster implements AutoCloseable {
  private static final List<String> DAEMONS =
      List.of("zookeeper", "namenode", "datanode", "resourcemanager", "nodemanager");
  private static final String HOLD_NAMESPACE =
      "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && echo ready && exec cat";
  private static final List<Isolation> ISOLATIONS =
      List.of(
          new Isolation(List.of("--net"), List.of("--net")),
          new Isolation(
              List.of("--net", "--map-root-user"),
              List.of("--net", "--user", "--preserve-credentials")));

  /** The options with which {@code unshare} makes a namespace, and {@code nsenter} joins it. */
  private record Isolation(List<String> make, List<String> join) {}

  private final Path home;
  private final Commands commands;
  private final Map<String, Command> daemons = new HashMap<>();
  private List<String> join = List.of();

  public DevCluster(Path directory) throws IOException {
    home = directory.resolve("cluster");
    String configuration = home.resolve("conf").toString();
    commands =
        new Commands(
            directory,
            Map.of("HADOOP_CONF_DIR", configuration, "NIGHTJAR_CONF_DIR", configuration));
  }

  /** Starts every daemon, and returns once they serve. */
  public void start() throws IOException, InterruptedException {
    // Whatever must be built is built now, while there is a network.
    submitQuery("--help").output();
    nightjar("dev-cluster", "--help").output();
    join = isolate();
    for (String daemon : DAEMONS) {
      launch(daemon);
    }
    for (String daemon : DAEMONS) {
      awaitReady(daemon);
    }
  }

  /** Starts a daemon that was killed. */
  public void start(String daemon) throws IOException, InterruptedException {
    launch(daemon);
    awaitReady(daemon);
  }

  /**
   * Does {@code kill -9} to a daemon. A NodeManager's containers die with it, as with a machine.
   */
  public void kill(String daemon) {
    process(daemon).killWithDescendants();
  }

  public void restart(String daemon) throws IOException, InterruptedException {
    kill(daemon);
    start(daemon);
  }

  public boolean isIsolated() {
    return !join.isEmpty();
  }

  /** What must stand before a command to run it in the new namespace; nothing if there is none. */
  private List<String> isolate() throws IOException, InterruptedException {
    for (Isolation isolation : ISOLATIONS) {
      Command holder =
          run(concat(List.of("env", "unshare"), isolation.make()), "sh", "-c", HOLD_NAMESPACE);
      if (holder.runsUntil(() -> isReady(holder), Duration.ofMillis(20))) {
        return concat(List.of("nsenter", "--target=" + holder.process().pid()), isolation.join());
      }
    }
    return List.of();
  }

  private void launch(String daemon) throws IOException {
    daemons.put(daemon, nightjar("dev-cluster", "--dir", home.toString(), "--daemons", daemon));
  }

  private void awaitReady(String daemon) throws IOException, InterruptedException {
    process(daemon).await("the " + daemon + " was ready", () -> isReady(process(daemon)));
  }

  private static boolean isReady(Command command) throws IOException {
    return Files.readString(command.outputFile()).startsWith("ready");
  }

  private Command process(String daemon) {
    return Objects.requireNonNull(daemons.get(daemon), daemon);
  }

  public Command submitQuery(String... arguments) throws IOException {
    return run(List.of(Commands.bin("submit-query")), arguments);
  }

  public Command nightjar(String... arguments) throws IOException {
    return run(List.of(Commands.bin("nightjar")), arguments);
  }

  /** Runs {@code hadoop fs}. */
  public Command hadoopFs(String... arguments) throws IOException {
    return run(hadoopTool("org.apache.hadoop.fs.FsShell"), arguments);
  }

  /** Runs {@code hdfs dfsadmin}. */
  public Command dfsAdmin(String... arguments) throws IOException {
    return run(hadoopTool("org.apache.hadoop.hdfs.tools.DFSAdmin"), arguments);
  }

  private List<String> hadoopTool(String mainClass) {
    Path jars = Checkout.current().root().resolve("target/install/devcluster/lib");
    return List.of(
        Checkout.java(),
        "-XX:TieredStopAtLevel=1",
        // The jars hold a logging set-up that writes to standard output.
        "-Dlog4j.defaultInitOverride=true",
        "-cp",
        home.resolve("conf") + ":" + jars + "/*",
        mainClass);
  }

  /** The running containers with a text in their command line, such as their main class or id. */
  public List<ProcessHandle> containers(String text) {
    return process("nodemanager")
        .process()
        .descendants()
        .filter(process -> process.info().commandLine().orElse("").contains(text))
        .toList();
  }

  private Command run(List<String> program, String... arguments) throws IOException {
    return commands.start(concat(join, concat(program, List.of(arguments))));
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  @Override
  public void close() {
    commands.close();
  }
}

package io.nightjar.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * A running {@code bin/nightjar dev-cluster}, and commands against it. Where the machine allows it,
 * they share a network namespace that has only loopback.
 */
public final class DevCluster implements AutoCloseable {
  private static final Path BIN = Checkout.current().root().resolve("bin");
  private static final String LOOPBACK_UP =
      "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && exec \"$@\"";
  private static final List<Isolation> ISOLATIONS =
      List.of(
          new Isolation(List.of("--net"), List.of("--net")),
          new Isolation(
              List.of("--net", "--map-root-user"),
              List.of("--net", "--user", "--preserve-credentials")));

  /** The options with which {@code unshare} makes a namespace, and {@code nsenter} joins it. */
  private record Isolation(List<String> make, List<String> join) {
    List<String> starting(String... command) {
      return concat(
          List.of("unshare"), make, List.of("sh", "-c", LOOPBACK_UP, "sh"), List.of(command));
    }
  }

  /** A command that was started, with the files that take its output. */
  public record Command(Process process, Path outputFile, Path errorFile) {
    public int status() throws InterruptedException {
      return process.waitFor();
    }

    public String errors() throws IOException {
      return Files.readString(errorFile);
    }

    /** What it printed, once it has succeeded. */
    public String output() throws IOException, InterruptedException {
      int status = status();
      assertThat(status).as(errors()).isZero();
      return Files.readString(outputFile);
    }
  }

  private final Path directory;
  private final List<Process> processes = new ArrayList<>();
  private final Process cluster;
  private List<String> join = List.of();

  public DevCluster(Path directory) throws IOException, InterruptedException {
    this.directory = directory;
    // Whatever must be built is built now, while there is a network.
    submitQuery("--help").output();
    nightjar("dev-cluster", "--help").output();

    String[] command = {BIN + "/nightjar", "dev-cluster", "--dir", directory + "/cluster"};
    Optional<Isolation> isolation = findIsolation();
    Command started =
        start(isolation.map(found -> found.starting(command)).orElse(List.of(command)));
    cluster = started.process();
    while (!Files.readString(started.outputFile()).startsWith("ready")) {
      assertThat(cluster.waitFor(100, TimeUnit.MILLISECONDS)).as(started.errors()).isFalse();
    }
    join =
        isolation
            .map(found -> concat(List.of("nsenter", "--target=" + cluster.pid()), found.join()))
            .orElse(List.of());
  }

  private Optional<Isolation> findIsolation() throws IOException, InterruptedException {
    for (Isolation isolation : ISOLATIONS) {
      if (start(concat(List.of("env"), isolation.starting("true"))).status() == 0) {
        return Optional.of(isolation);
      }
    }
    return Optional.empty();
  }

  public Command submitQuery(String... arguments) throws IOException {
    return start(concat(List.of(BIN + "/submit-query"), List.of(arguments)));
  }

  public Command nightjar(String... arguments) throws IOException {
    return start(concat(List.of(BIN + "/nightjar"), List.of(arguments)));
  }

  /** Runs {@code hadoop fs}, from the cluster's own jars. */
  public Command hadoopFs(String... arguments) throws IOException {
    String classPath = configuration() + ":" + BIN + "/../target/install/devcluster/lib/*";

    return start(
        concat(
            List.of(
                Checkout.java(),
                "-XX:TieredStopAtLevel=1",
                // The jars hold a logging set-up that writes to standard output.
                "-Dlog4j.defaultInitOverride=true",
                "-cp",
                classPath,
                "org.apache.hadoop.fs.FsShell"),
            List.of(arguments)));
  }

  /** The running containers whose command line matches; it names their main class and their id. */
  public List<ProcessHandle> containers(Predicate<String> commandLine) {
    return cluster
        .descendants()
        .filter(process -> process.info().commandLine().filter(commandLine).isPresent())
        .toList();
  }

  /** Stops a daemon, and returns once it has been started again. */
  public void restart(String daemon) throws IOException, InterruptedException {
    Path request = Files.createFile(directory.resolve("cluster/restart/" + daemon));
    while (Files.exists(request)) {
      assertThat(cluster.waitFor(100, TimeUnit.MILLISECONDS)).as("the cluster ended").isFalse();
    }
  }

  private Path configuration() {
    return directory.resolve("cluster/conf");
  }

  private Command start(List<String> command) throws IOException {
    Path output = directory.resolve("command-" + processes.size() + ".out");
    Path errors = directory.resolve("command-" + processes.size() + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(concat(join, command))
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().put("HADOOP_CONF_DIR", configuration().toString());
    builder.environment().put("NIGHTJAR_CONF_DIR", configuration().toString());
    builder.environment().put("NIGHTJAR_STATE_DIR", directory.resolve("state").toString());
    Process process = builder.start();
    processes.add(process);
    return new Command(process, output, errors);
  }

  @SafeVarargs
  private static List<String> concat(List<String>... parts) {
    List<String> all = new ArrayList<>();
    for (List<String> part : parts) {
      all.addAll(part);
    }
    return all;
  }

  @Override
  public void close() {
    for (Process process : processes) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }
}

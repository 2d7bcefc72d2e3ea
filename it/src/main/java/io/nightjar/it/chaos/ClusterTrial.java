package io.nightjar.it.chaos;

import static io.nightjar.it.chaos.Experiment.check;
import static io.nightjar.it.chaos.Experiment.checkLines;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.nightjar.it.cluster.DevCluster;
import io.nightjar.it.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.avro.file.DataFileConstants;

/** A run that appends to a new table on YARN, one fault under it, and a check of the rows. */
final class ClusterTrial {
  private static final int NUMBERS = 100_000;
  private static final int DIGITS = 10;
  private static final int SURROUNDINGS_FAILED = 75;
  private static final Duration LEASE = Duration.ofSeconds(6);
  private static final String SHORT_LEASE =
      "--conf=nightjar.lease.timeout=" + LEASE.toSeconds() + "s";

  /** Even so few rows are then shuffled, between containers that are not the master's. */
  private static final String[] SHUFFLED = {
    "--conf=nightjar.broadcast.max=0",
    "--conf=nightjar.task.slots=1",
    "--conf=nightjar.cluster.uber.bytes=0"
  };

  private static final String MASTER = "MRAppMaster";
  private static final String REDUCER = "_r_000000_";

  private static final String ONE_STAGE =
      "SELECT id %% %d, count(*), sum(id) FROM range(%d) GROUP BY 1".formatted(DIGITS, NUMBERS);
  private static final String TWO_STAGES =
      """
      SELECT ending %% %d, sum(numbers), sum(total)
      FROM (SELECT id %% 1000 AS ending, count(*) AS numbers, sum(id) AS total FROM range(%d) GROUP BY 1)
      GROUP BY 1
      """
          .formatted(DIGITS, NUMBERS);

  private final DevCluster cluster;
  private final ClusterFault fault;
  private final Path directory;
  private final String table;

  /** Holds the table and nothing else. */
  private final String area;

  ClusterTrial(DevCluster cluster, ClusterFault fault, Path directory) {
    this.cluster = cluster;
    this.fault = fault;
    this.directory = directory;
    table = fault.name().toLowerCase(Locale.ROOT);
    area = "/chaos/" + table;
  }

  /** Says how the run got through. */
  String run() throws IOException, InterruptedException {
    // The master of an earlier job lingers for some seconds, and must not be taken for this run's.
    cluster.containers(MASTER).forEach(master -> master.onExit().join());
    Command survivor =
        switch (fault) {
          case PAUSED_OWNER -> pauseOwner();
          case ZOOKEEPER -> stopZooKeeper();
          case NAMENODE, NODEMANAGER, DATANODE -> restartDaemon();
          case MASTER -> killMaster();
          case CORRUPT_EXCHANGE -> corruptExchange();
          case FULL_DISK -> fillDisk();
        };
    survivor.output();
    Command status = cluster.nightjar("status", fault.toString(), "--json");
    checkLines("The table", rows(), expectedRows());
    List<String> attempts =
        new ObjectMapper().readTree(status.output()).get("stages").findValuesAsText("attempts");
    check(
        !fault.sparesJob() || attempts.equals(List.of("1")),
        "The job should have gone on, but its stage was run again: " + survivor.errors());
    return "attempts of its stages: " + String.join(", ", attempts);
  }

  private Command pauseOwner() throws IOException, InterruptedException {
    Command owner = submit(ONE_STAGE, SHORT_LEASE);
    awaitContainer(owner, MASTER);
    owner.signal("STOP");
    submit(ONE_STAGE, SHORT_LEASE).output();
    List<String> before = listing();
    owner.signal("CONT");
    owner.output();
    checkLines("The files after the old owner woke", listing(), before);
    checkSaid(owner, "taken over");
    return owner;
  }

  /** The job ends during the outage, which outlasts the lease. */
  private Command stopZooKeeper() throws IOException, InterruptedException {
    Command owner = submit(ONE_STAGE, SHORT_LEASE);
    ProcessHandle master = awaitContainer(owner, MASTER);
    cluster.kill("zookeeper");
    Thread.sleep(LEASE.toMillis());
    master.onExit().join();
    cluster.start("zookeeper");
    return owner;
  }

  /** When the reducer starts, the maps' output lies on the node, and the table's is yet to come. */
  private Command restartDaemon() throws IOException, InterruptedException {
    Command owner = submit(ONE_STAGE, SHUFFLED);
    awaitContainer(owner, REDUCER);
    cluster.restart(fault.toString());
    return owner;
  }

  /** Its reducer lives on, as a straggler. */
  private Command killMaster() throws IOException, InterruptedException {
    Command owner = submit(ONE_STAGE, SHUFFLED);
    awaitContainer(owner, REDUCER);
    List<ProcessHandle> masters = cluster.containers(MASTER);
    check(!masters.isEmpty(), "The job has no master to kill");
    masters.forEach(ProcessHandle::destroyForcibly);
    return owner;
  }

  /** The file is replaced through HDFS, so only Nightjar's own checksums can tell. */
  private Command corruptExchange() throws IOException, InterruptedException {
    Command owner = submit(TWO_STAGES, SHUFFLED);
    ProcessHandle master = awaitContainer(owner, MASTER);
    owner.signal("STOP");
    master.onExit().join();
    String file =
        cluster
            .hadoopFs("-find", ".nightjar/runs/" + fault + "-*", "-name", "exchange.avro")
            .output()
            .lines()
            .findFirst()
            .orElseThrow(() -> new IOException("The first stage left no exchange file"));
    Command download = cluster.hadoopFs("-cat", file);
    check(download.status() == 0, download.errors());
    byte[] bytes = Files.readAllBytes(download.outputFile());
    // The last byte of the rows, before the marker that ends their block.
    bytes[bytes.length - DataFileConstants.SYNC_SIZE - 1] ^= 1;
    Path damaged = Files.write(directory.resolve("damaged.avro"), bytes);
    cluster.hadoopFs("-put", "-f", damaged.toString(), file).output();
    owner.signal("CONT");
    checkSaid(owner, "exchange.avro");
    return owner;
  }

  /** A space quota stands in for the disk. The run gives up, and goes on once there is room. */
  private Command fillDisk() throws IOException, InterruptedException {
    cluster.hadoopFs("-mkdir", "-p", area).output();
    // HDFS charges a whole block for an open file, so not one can be written.
    cluster.dfsAdmin("-setSpaceQuota", "1m", area).output();
    Command starved = submit(ONE_STAGE, "--conf=nightjar.retry.attempts=2");
    check(
        starved.status() == SURROUNDINGS_FAILED,
        "The run exited with " + starved.status() + ": " + starved.errors());
    checkSaid(starved, "quota");
    checkLines("The table on the full disk", rows(), List.of());
    cluster.dfsAdmin("-clrSpaceQuota", area).output();
    return submit(ONE_STAGE);
  }

  private Command submit(String query, String... options) throws IOException {
    String script =
        """
        CREATE TABLE %1$s (digit BIGINT, numbers BIGINT, total BIGINT) USING csv LOCATION '%2$s/table';
        INSERT INTO %1$s %3$s
        """
            .formatted(table, area, query);
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("--mode=cluster", "--run-id", fault.toString(), "-e", script));
    return cluster.submitQuery(arguments.toArray(String[]::new));
  }

  /** Gives the shell that YARN starts, or the JVM in it; they end together. */
  private ProcessHandle awaitContainer(Command owner, String kind)
      throws IOException, InterruptedException {
    List<ProcessHandle> found = new ArrayList<>();
    owner.await("its container started", () -> found.addAll(cluster.containers(kind)));
    return found.get(0);
  }

  /** Shows that the fault was felt. */
  private static void checkSaid(Command command, String words)
      throws IOException, InterruptedException {
    command.status();
    check(
        command.errors().contains(words),
        "The run did not say '" + words + "', but: " + command.errors());
  }

  private List<String> listing() throws IOException, InterruptedException {
    return cluster
        .hadoopFs("-ls", "-R", area, ".nightjar/catalog", ".nightjar/history")
        .output()
        .lines()
        .toList();
  }

  private List<String> rows() throws IOException, InterruptedException {
    return cluster
        .submitQuery("--mode=local", "-e", "SELECT * FROM " + table)
        .output()
        .lines()
        .sorted()
        .toList();
  }

  private static List<String> expectedRows() {
    long each = NUMBERS / DIGITS;
    List<String> rows = new ArrayList<>();
    for (int digit = 0; digit < DIGITS; digit++) {
      rows.add(digit + "\t" + each + "\t" + (DIGITS * each * (each - 1) / 2 + digit * each));
    }
    return rows;
  }
}

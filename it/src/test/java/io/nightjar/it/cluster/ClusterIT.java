package io.nightjar.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nightjar.it.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands on real HDFS, YARN and ZooKeeper, with faults brought about from outside. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class ClusterIT {
  private static final int ORDERS = 30_000;
  private static final int CUSTOMERS = 500;
  private static final int REGIONS = 4;
  private static final Pattern APPLICATION = Pattern.compile("application_(\\d+_\\d+)");

  @TempDir static Path directory;
  private static DevCluster cluster;
  private static final Set<String> seenApplications = new HashSet<>();

  @BeforeAll
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  static void startClusterWithData() throws Exception {
    cluster = new DevCluster(directory);
    cluster.start();
    Path data = Files.createDirectory(directory.resolve("data"));
    List<String> orders = new ArrayList<>();
    for (int order = 0; order < ORDERS; order++) {
      orders.add(customerOf(order) + "," + order % 97);
    }
    List<String> customers = new ArrayList<>();
    for (int customer = 0; customer < CUSTOMERS; customer++) {
      customers.add(customer + ",région " + customer % REGIONS);
    }
    Files.write(Files.createDirectory(data.resolve("orders")).resolve("0.csv"), orders);
    Files.write(Files.createDirectory(data.resolve("customers")).resolve("0.csv"), customers);
    Files.writeString(Files.createDirectory(data.resolve("dirty")).resolve("0.csv"), "1\nseven\n");
    cluster.hadoopFs("-put", data.toString(), "/data").output();
  }

  @AfterAll
  static void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  /** Some orders have a customer that does not exist. */
  private static int customerOf(int order) {
    return order * 7 % (CUSTOMERS + 20);
  }

  @Test
  void aJoinSurvivesTheFailureOfAStage() throws Exception {
    Command query =
        submit(
            "join",
            """
            CREATE TEMPORARY VIEW orders (customer INT, amount INT) USING csv OPTIONS (path '/data/orders');
            CREATE TEMPORARY VIEW customers (id INT, region STRING) USING csv OPTIONS (path '/data/customers');
            SELECT region, count(*), sum(amount) FROM orders JOIN customers ON customer = id GROUP BY region
            """,
            "--output=/out/regions",
            "--format=csv",
            "--conf=nightjar.broadcast.max=0",
            "--conf=nightjar.cluster.uber.bytes=0");
    String doomed = awaitNewApplication(query);
    boolean sawTaskJvm = false;
    while (!query.process().waitFor(100, TimeUnit.MILLISECONDS)) {
      // YARN starts a second master, and fails the job when that one dies too.
      cluster.containers(doomed).forEach(ProcessHandle::destroyForcibly);
      sawTaskJvm |= !cluster.containers("YarnChild").isEmpty();
    }
    query.output();

    assertThat(sawTaskJvm).isTrue();
    assertThat(
            cluster
                .hadoopFs("-cat", "/out/regions/_SUCCESS", "/out/regions/part-*")
                .output()
                .lines())
        .containsExactlyInAnyOrderElementsOf(expectedRegions());
    JsonNode stages = stagesOf("join");
    assertThat(stages).hasSizeGreaterThan(1);
    assertThat(stages.findValuesAsText("attempts")).containsOnly("1", "2").containsOnlyOnce("2");
  }

  private static List<String> expectedRegions() {
    long[] counts = new long[REGIONS];
    long[] sums = new long[REGIONS];
    for (int order = 0; order < ORDERS; order++) {
      if (customerOf(order) < CUSTOMERS) {
        counts[customerOf(order) % REGIONS]++;
        sums[customerOf(order) % REGIONS] += order % 97;
      }
    }
    List<String> rows = new ArrayList<>();
    for (int region = 0; region < REGIONS; region++) {
      rows.add("région " + region + "," + counts[region] + "," + sums[region]);
    }
    return rows;
  }

  @Test
  void aResubmissionTakesOverTheJobAfterTheSubmitterAndZooKeeperDie() throws Exception {
    String sql = "SELECT sum(id) FROM range(1000)";
    String shortLease = "--conf=nightjar.lease.timeout=4s";
    Command first = submit("resumed", sql, shortLease);
    String application = awaitNewApplication(first);
    first.process().destroyForcibly().waitFor();
    cluster.restart("zookeeper");

    assertThat(submit("resumed", sql, shortLease).output()).isEqualTo("499500\n");
    JsonNode stage = stagesOf("resumed").get(0);
    assertThat(stage.get("jobId").asText()).isEqualTo("job_" + application);
    assertThat(stage.get("attempts").asInt()).isEqualTo(1);
  }

  @Test
  void countsComeBackFromMapsAndReducers() throws Exception {
    Command query =
        submit(
            "analyzed",
            """
            CREATE TEMPORARY VIEW dirty (quantity INT) USING csv OPTIONS (path '/data/dirty', mode 'PERMISSIVE');
            EXPLAIN ANALYZE SELECT quantity, count(*) FROM dirty GROUP BY quantity
            """,
            "--conf=nightjar.broadcast.max=0",
            "--conf=nightjar.task.slots=2",
            "--conf=nightjar.cluster.uber.bytes=0");

    assertThat(query.output())
        .contains("1 map task", "2 reduce tasks")
        .containsPattern("scan dirty .*actual 2 rows")
        .containsPattern("final aggregate .*actual 2 rows");
    assertThat(cluster.nightjar("logs", "analyzed").output()).contains("1 malformed row of dirty");
  }

  @Test
  void wrongDataFailsAtOnceWithItsCause() throws Exception {
    Command query =
        submit(
            "dirty",
            """
            CREATE TEMPORARY VIEW dirty (quantity INT) USING csv OPTIONS (path '/data/dirty');
            SELECT * FROM dirty
            """);
    assertThat(query.status()).as(query.errors()).isEqualTo(1);
    assertThat(query.errors())
        .contains("/data/dirty/0.csv", "quantity", "seven")
        .doesNotContain("\tat ");
    assertThat(stagesOf("dirty").findValuesAsText("attempts")).containsExactly("1");
  }

  private static Command submit(String runId, String sql, String... options) throws IOException {
    // An earlier test's master lingers for some seconds after its job.
    seenApplications.addAll(runningApplications());
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("--quiet", "--mode=cluster", "--run-id", runId, "-e", sql));
    return cluster.submitQuery(arguments.toArray(new String[0]));
  }

  private static Set<String> runningApplications() {
    Set<String> ids = new HashSet<>();
    for (ProcessHandle master : cluster.containers("MRAppMaster")) {
      Matcher id = APPLICATION.matcher(master.info().commandLine().orElse(""));
      if (id.find()) {
        ids.add(id.group(1));
      }
    }
    return ids;
  }

  /** The id of the next application to start a master, less its prefix. */
  private static String awaitNewApplication(Command query) throws Exception {
    while (true) {
      for (String id : runningApplications()) {
        if (seenApplications.add(id)) {
          return id;
        }
      }
      assertThat(query.process().waitFor(50, TimeUnit.MILLISECONDS)).as(query.errors()).isFalse();
    }
  }

  private static JsonNode stagesOf(String runId) throws Exception {
    return new ObjectMapper()
        .readTree(cluster.nightjar("status", runId, "--json").output())
        .get("stages");
  }
}

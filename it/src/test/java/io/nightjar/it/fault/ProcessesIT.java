package io.nightjar.it.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands as real processes, sharing one state directory. */
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class ProcessesIT {
  private static final String CREATE = "CREATE TABLE IF NOT EXISTS t (n BIGINT) USING csv;";

  /** Its second append reads so many numbers that it is still running when a test acts. */
  private static final String ENDLESS =
      CREATE
          + "INSERT INTO t VALUES (1); INSERT INTO t SELECT max(hash(id)) FROM range(1000000000000)";

  @TempDir Path directory;
  private final List<Process> started = new ArrayList<>();

  private record Launched(Process process, Path output) {
    String awaitExit(int status) throws Exception {
      int actual = process.waitFor();
      assertThat(actual).as(Files.readString(output)).isEqualTo(status);
      return Files.readString(output);
    }
  }

  /** The launcher says so when it builds, which must not be taken for a command's output. */
  @BeforeEach
  void build() throws Exception {
    launch("nightjar", "--help").awaitExit(0);
  }

  @AfterEach
  void endStragglers() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void twentyProcessesStartedTogetherAllSucceed() throws Exception {
    List<Launched> runs = new ArrayList<>();
    for (int n = 1; n <= 20; n++) {
      runs.add(
          launch("submit-query", "--quiet", "-e", CREATE + "INSERT INTO t VALUES (" + n + ")"));
    }
    for (Launched run : runs) {
      assertThat(run.awaitExit(0)).isEmpty();
    }
    assertThat(query("SELECT count(*), sum(n) FROM t")).isEqualTo("20\t210\n");
  }

  @ParameterizedTest
  @CsvSource({"true, 137, INTERRUPTED", "false, 143, CANCELLED"})
  void aRunThatASignalEndedGoesOnWhenItIsSubmittedAgain(boolean forcibly, int status, String state)
      throws Exception {
    Launched run = launch("submit-query", "--run-id", "r", "-e", ENDLESS);
    awaitThirdStatement();
    if (forcibly) {
      run.process().destroyForcibly();
    } else {
      run.process().destroy();
    }
    run.awaitExit(status);
    assertThat(launch("nightjar", "status", "r").awaitExit(0)).startsWith("Run r: " + state);

    launch(
            "submit-query",
            "--run-id",
            "r",
            "-e",
            CREATE + "INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)")
        .awaitExit(0);
    assertThat(query("SELECT n FROM t ORDER BY n")).isEqualTo("1\n2\n");
  }

  @Test
  void aDetachedRunGetsAProcessOfItsOwn() throws Exception {
    String script = CREATE + "INSERT INTO t VALUES (7); SELECT * FROM t";
    String id = launch("submit-query", "--detach", "-e", script).awaitExit(0).strip();
    assertThat(launch("nightjar", "wait", id).awaitExit(0)).isEqualTo("7\n");
    // It must not outlive the directory that it works in.
    ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").endsWith("--only=" + id))
        .forEach(process -> process.onExit().join());
  }

  private void awaitThirdStatement() throws Exception {
    while (true) {
      Launched status = launch("nightjar", "status", "r", "--json");
      status.process().waitFor();
      if (Files.readString(status.output()).contains("\"statement\":3")) {
        return;
      }
    }
  }

  private String query(String sql) throws Exception {
    return launch("submit-query", "--quiet", "-e", sql).awaitExit(0);
  }

  private Launched launch(String program, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Checkout.current().root().resolve("bin").resolve(program).toString()));
    command.addAll(List.of(arguments));
    Path output = Files.createTempFile(directory, program, ".out");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().put("NIGHTJAR_STATE_DIR", directory.resolve("state").toString());
    builder.environment().put("NIGHTJAR_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1");
    Process process = builder.start();
    started.add(process);
    return new Launched(process, output);
  }
}

package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest extends OnMachine {
  /** The second grouping reads the first one's output, which reads the table. */
  private static final String CHAIN =
      "SET nightjar.broadcast.max=0; SELECT c, count(*) FROM (SELECT id % 1000 AS k, count(*) AS c FROM range(5000) GROUP BY 1) GROUP BY c ORDER BY c";

  private final List<String> started = Collections.synchronizedList(new ArrayList<>());

  private Machine.Result submit(String script, Machine.Jobs jobs) throws IOException {
    Machine.Jobs counted =
        (attempt, runner) -> {
          started.add(attempt.stage().id());
          return jobs.start(attempt, runner);
        };
    try (Machine.Instance process = machine.start(DurableSteps.UNWATCHED, counted)) {
      return process.submit("r", script);
    }
  }

  @Test
  void badDataFailsAtOnceWithTheTasksOwnCause() throws IOException {
    machine.write("t/a.csv", "1\nmany\n");
    assertThat(submit(CREATE_T + "\nSELECT sum(n) FROM t", Machine.Jobs.UNDISTURBED).failedWith(1))
        .contains("a.csv", "many", "statement 2, at line 2");
    assertThat(started).hasSize(1);
  }

  @Test
  void aPassingFaultIsRetried() throws IOException {
    Machine.Result result =
        submit(
            "SELECT count(*) FROM range(9)",
            (attempt, runner) -> {
              if (started.size() < 3) {
                throw new IOException("No space left on device");
              }
              return runner.start(attempt);
            });
    assertThat(result.succeeded()).containsExactly("9");
    assertThat(result.notices()).hasSize(2).allMatch(notice -> notice.contains("No space left"));
    assertThat(machine.status("r").statements().get(0).stages().get(0).attempts()).isEqualTo(3);
  }

  @Test
  void aLastingFaultEndsIn75AndKeepsTheFinishedStages() throws IOException {
    Machine.Jobs onlyTheFirstRuns =
        (attempt, runner) -> {
          if (!attempt.inputs().isEmpty()) {
            throw new IOException("Connection refused");
          }
          return runner.start(attempt);
        };
    assertThat(submit(CHAIN, onlyTheFirstRuns).failedWith(75))
        .contains("4 times", "Connection refused");
    assertThat(started).hasSize(5);
    String first = started.get(0);

    assertThat(submit(CHAIN, Machine.Jobs.UNDISTURBED).succeeded()).containsExactly("5,1000");
    assertThat(started).containsOnlyOnce(first);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLostOrCorruptExchangeRerunsOnlyTheStageThatMadeIt(boolean deleted) throws IOException {
    List<String> damaged = new ArrayList<>();
    Machine.Jobs damaging =
        (attempt, runner) -> {
          if (damaged.isEmpty() && !attempt.inputs().isEmpty()) {
            Manifest input = attempt.inputs().values().iterator().next();
            damaged.addAll(List.of(input.stageId(), attempt.stage().id()));
            damage(input.files().get(0), deleted);
          }
          return runner.start(attempt);
        };
    assertThat(submit(CHAIN, damaging).succeeded()).containsExactly("5,1000");
    assertThat(started.stream().filter(id -> Collections.frequency(started, id) > 1).distinct())
        .isEqualTo(damaged);
  }

  private static void damage(OutputFile file, boolean delete) throws IOException {
    Path path = Path.of(new org.apache.hadoop.fs.Path(file.path()).toUri());
    byte[] bytes = Files.readAllBytes(path);
    OutputFile.Segment segment = file.segments().get(0);
    bytes[(int) (segment.offset() + segment.bytes() / 2)] ^= 1;
    Files.delete(path);
    if (!delete) {
      Files.write(path, bytes);
    }
  }

  @Test
  void aStagedFileThatIsLostBeforePublishingIsMadeAgain() throws IOException {
    machine.sql(CREATE_T);
    killAt("commit", "/locks/", "r", "INSERT INTO t VALUES (1)");
    for (String file : machine.tree("").keySet()) {
      if (file.startsWith(".nightjar-") && file.endsWith(".csv")) {
        Files.delete(machine.path(file));
      }
    }
    submit("INSERT INTO t VALUES (1)", Machine.Jobs.UNDISTURBED).succeeded();
    assertThat(started).hasSize(1);
    assertThat(machine.lines("t")).containsExactly("1");
  }

  @Test
  void aHungStageIsKilledAndTriedAgain() throws IOException {
    HeldJob.Trap trap = new HeldJob.Trap(attempt -> true);
    Machine.Result result =
        submit(
            "SET nightjar.stage.timeout=2s; SET nightjar.retry.attempts=50; SELECT count(*) FROM range(9)",
            trap);
    assertThat(result.succeeded()).containsExactly("9");
    assertThat(trap.caught().wasKilled()).isTrue();
    assertThat(result.notices().get(0)).contains("no progress for 2s");
  }

  @Test
  void aSettingThatCannotBeReadIsNamed() throws IOException {
    assertThat(machine.submit("r", "SET nightjar.stage.timeout=soon; SELECT 1").failedWith(1))
        .contains("nightjar.stage.timeout", "soon");
  }
}

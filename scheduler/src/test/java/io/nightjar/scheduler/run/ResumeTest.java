package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ResumeTest extends OnMachine {
  private static final String APPEND =
      CREATE_T + "INSERT INTO t VALUES (1); SELECT count(*) FROM t;";

  @Test
  void aFinishedIdPrintsItsRowsAgainAndDoesNothing() throws IOException {
    machine.submit("r", APPEND).succeeded();
    machine.sql("INSERT INTO t VALUES (2)");
    assertThat(machine.submit("r", APPEND).succeeded()).containsExactly("1");
    assertThat(machine.lines("t")).containsExactly("1", "2");
  }

  @Test
  void afterCleaningItStaysFinishedAndSaysThatItsRowsHaveExpired() throws IOException {
    machine.submit("r", APPEND).succeeded();
    machine.submit("silent", "INSERT INTO t VALUES (2)").succeeded();
    new Cleaner(machine.services()).removeEnded();
    assertThat(machine.path("state/runs")).isEmptyDirectory();

    assertThat(machine.submit("r", APPEND).failedWith(1)).contains("statement 3", "expired");
    machine.submit("silent", "INSERT INTO t VALUES (2)").succeeded();
    assertThat(machine.lines("t")).containsExactly("1", "2");
  }

  @Test
  void aCorrectedScriptContinuesWithWhatEarlierStatementsLeft() throws IOException {
    String start = APPEND + "SET hivevar:two=2; CREATE TEMP VIEW v AS SELECT ${two} AS n;";
    machine.submit("r", start + "INSERT INTO t SELECT m FROM v").failedWith(1);
    machine.submit("r", start + "INSERT INTO t SELECT k FROM v").failedWith(1);
    assertThat(machine.submit("r", start + "INSERT INTO t SELECT n FROM v").succeeded())
        .containsExactly("1");
    assertThat(machine.lines("t")).containsExactly("1", "2");
  }

  @Test
  void aCorrectionMayReachBackOverStatementsThatChangedNothing() throws IOException {
    String script = APPEND + "CREATE TEMP VIEW v AS SELECT 2 AS %s; INSERT INTO t SELECT n FROM v";
    machine.submit("r", script.formatted("m")).failedWith(1);
    machine.submit("r", script.formatted("n")).succeeded();
    assertThat(machine.lines("t")).containsExactly("1", "2");
  }

  @Test
  void aChangeToAPublishedStatementIsRefusedByName() throws IOException {
    machine.submit("r", APPEND + "SELECT nothing").failedWith(1);
    assertThat(machine.submit("r", APPEND.replace("(1)", "(5)")).failedWith(1))
        .contains("already published statement 2 (INSERT INTO t VALUES (1))");
    assertThat(machine.submit("r", CREATE_T).failedWith(1)).contains("leaves out");
    assertThat(machine.status("r").state()).isEqualTo(RunState.FAILED);
    assertThat(machine.services().runs().openIds()).isEmpty();
  }

  @Test
  void aFinishedIdTakesNoFurtherStatementsAndNoOtherVariables() throws IOException {
    machine.submit("r", "SELECT 1").succeeded();
    assertThat(machine.submit("r", "SELECT 1; SELECT 2").failedWith(1)).contains("has finished");
    Submission other =
        new Submission(
            "SELECT 1",
            Map.of("day", "2"),
            Map.of(),
            Map.of(),
            null,
            Submission.Mode.AUTO,
            "/",
            true);
    try (Machine.Instance process = machine.start()) {
      assertThat(process.submit("r", other).failedWith(1)).contains("other variables");
    }
  }

  @Test
  void theTextOfAWrongStatementIsShownAndNotStored() throws IOException {
    assertThat(machine.submit("r", "SELECT 'hunter2', nothing").failedWith(1)).contains("hunter2");
    assertThat(machine.status("r").record().ending().message()).contains("nothing");
    Map<String, String> stored = machine.tree("state");
    stored.keySet().removeIf(file -> file.contains("/submission-"));
    assertThat(stored.values()).noneMatch(content -> content.contains("hunter2"));
  }

  @Test
  void aResumedStatementKeepsItsClock() throws IOException {
    String script = "SELECT unix_micros(current_timestamp())";
    killAt("write", "/result-", "r", script);
    assertThat(machine.status("r").state()).isEqualTo(RunState.INTERRUPTED);
    long pinned = machine.status("r").statements().get(0).startMicros();
    assertThat(machine.submit("r", script).succeeded()).containsExactly(Long.toString(pinned));
  }

  @Test
  void aResumedStatementKeepsItsCosts() throws IOException {
    String script =
        "SET nightjar.optimizer=off; EXPLAIN ANALYZE SELECT count(*) FROM range(1100000) a JOIN range(9) b ON a.id = b.id";
    killAt("write", "/result-", "r", script);
    Submission dearProbes =
        new Submission(
            script,
            machine.submission(script, null).variables(),
            Map.of(),
            Map.of(Coefficient.PROBE_ROW.key(), "1e4"),
            null,
            Submission.Mode.AUTO,
            "/",
            true);
    try (Machine.Instance process = machine.start()) {
      assertThat(process.submit("r", dearProbes).succeeded())
          .anyMatch(line -> line.contains("broadcast"));
      assertThat(process.submit("new", dearProbes).succeeded())
          .noneMatch(line -> line.contains("broadcast"));
    }
  }

  @Test
  void aSecondSubmissionOfALiveIdEndsAsTheFirstDoes() throws Exception {
    String script = APPEND + "SELECT 1 / (n - 1) FROM t";
    HeldJob.Trap trap = HeldJob.Trap.forStatement(4);
    try (Machine.Instance first = machine.start(DurableSteps.UNWATCHED, trap);
        Machine.Instance second = machine.start()) {
      Future<Machine.Result> running = first.submitInBackground("r", script);
      HeldJob job = trap.caught();
      Future<Machine.Result> waiting = second.submitInBackground("r", script);
      Waiting.until(() -> !second.notices.isEmpty());
      job.release();

      assertThat(Waiting.result(waiting).failedWith(1))
          .isEqualTo(Waiting.result(running).failedWith(1));
      assertThat(Waiting.result(waiting).rows()).containsExactly("1");
    }
    assertThat(machine.status("r").record().generation()).isZero();
  }

  @Test
  void aRunGoesOnWhenZooKeepersHostLeaves() throws Exception {
    HeldJob.Trap trap = HeldJob.Trap.forStatement(2);
    try (Machine.Instance guest = machine.start(DurableSteps.UNWATCHED, trap)) {
      Future<Machine.Result> run = guest.submitInBackground("r", APPEND);
      HeldJob job = trap.caught();
      machine.close();
      job.release();
      assertThat(Waiting.result(run).succeeded()).containsExactly("1");
      assertThat(job.wasKilled()).isFalse();
    }
  }

  @Test
  void anAbandonedRunIsTidiedAwayAndCanStillBeContinued() throws IOException {
    String script = CREATE_T + "INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)";
    killAt("commit", "statements/2/.*SUCCEEDED", "r", script);
    new Cleaner(machine.services()).removeEnded();
    assertThat(machine.status("r").state()).isEqualTo(RunState.INTERRUPTED);
    try (Machine.Instance later = machine.startLater(Duration.ofDays(8))) {
      new Cleaner(later.services).removeExpiredIfDue();
    }
    assertThat(machine.services().runs().openIds()).isEmpty();
    assertThat(machine.path("").toFile().list()).containsExactlyInAnyOrder("state", "t");

    machine.submit("r", script).succeeded();
    assertThat(machine.lines("t")).containsExactly("1", "2");
  }

  @Test
  void cleaningNeverTouchesALiveRun() throws Exception {
    HeldJob.Trap trap = HeldJob.Trap.forStatement(3);
    try (Machine.Instance live = machine.start(DurableSteps.UNWATCHED, trap);
        Machine.Instance later = machine.startLater(Duration.ofDays(30))) {
      Future<Machine.Result> run = live.submitInBackground("r", APPEND);
      HeldJob job = trap.caught();
      Set<String> before = machine.tree("state/runs").keySet();
      new Cleaner(later.services).removeEnded();
      assertThat(machine.tree("state/runs")).containsOnlyKeys(before);
      job.release();
      assertThat(Waiting.result(run).succeeded()).containsExactly("1");
    }
  }
}

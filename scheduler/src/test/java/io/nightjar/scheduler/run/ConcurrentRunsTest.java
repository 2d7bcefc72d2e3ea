package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ConcurrentRunsTest extends OnMachine {
  @Test
  void writersThatReadTheirTargetTakeTurns() throws Exception {
    machine.sql(CREATE_T + "INSERT INTO t VALUES (0)");
    together(6, run -> "INSERT OVERWRITE TABLE t SELECT n + 1 FROM t");
    assertThat(machine.lines("t")).containsExactly("6");
  }

  @Test
  void appendersKeepEachOthersFilesAndPartitions() throws Exception {
    machine.sql(CREATE_P);
    together(6, run -> "INSERT INTO p VALUES (1, 'shared'), (1, 'own" + run + "')");
    assertThat(machine.sql("SELECT count(*), count(DISTINCT day) FROM p")).containsExactly("12,7");
  }

  @Test
  void writersOfTwoTablesInOppositeOrdersDoNotDeadlock() throws Exception {
    machine.sql(CREATE_T + "CREATE TABLE u (n INT) USING csv LOCATION '${dir}/u'");
    String both =
        "FROM (SELECT count(*) AS n FROM %1$s) v INSERT INTO %1$s SELECT n INSERT INTO %2$s SELECT n";
    together(4, run -> run % 2 == 0 ? both.formatted("t", "u") : both.formatted("u", "t"));
    assertThat(machine.lines("t")).containsExactly("0", "1", "2", "3");
    assertThat(machine.lines("u")).containsExactly("0", "1", "2", "3");
  }

  @Test
  void ofRunsThatCreateOneTableIfItIsMissingOneDoes() throws Exception {
    together(4, run -> "CREATE TABLE IF NOT EXISTS once USING csv AS SELECT " + run + " AS n");
    assertThat(machine.sql("SELECT count(*) FROM once")).containsExactly("1");
  }

  @Test
  void aWriterWaitsOnlyForWritersOfItsOwnPartition() throws Exception {
    machine.sql(CREATE_P);
    Breakpoint pause = Breakpoint.pausing(Breakpoint.first("rename", "/p/day=a$"));
    try (Machine.Instance slow = machine.start(pause, Machine.Jobs.UNDISTURBED);
        Machine.Instance rival = machine.start()) {
      Future<Machine.Result> first =
          slow.submitInBackground("slow", "INSERT OVERWRITE TABLE p VALUES (1, 'a')");
      pause.awaitReached();
      machine.sql(
          "INSERT OVERWRITE TABLE p VALUES (2, 'b'); INSERT INTO p PARTITION (day = 'c') VALUES (3)");
      Future<Machine.Result> second =
          rival.submitInBackground("rival", "INSERT INTO p VALUES (4, 'a')");
      Waiting.until(() -> machine.services().coordinator().children(Tree.LOCKS).size() == 2);
      assertThat(second).isNotDone();

      pause.wake();
      Waiting.result(first).succeeded();
      Waiting.result(second).succeeded();
    }
    assertThat(machine.sql("SELECT * FROM p ORDER BY n"))
        .containsExactly("1,a", "2,b", "3,c", "4,a");
  }

  @Test
  void aReaderNeverSeesSomePartitionsOldAndSomeNew() throws Exception {
    machine.sql(CREATE_P + "INSERT INTO p VALUES (1, 'a'), (1, 'b')");
    Breakpoint pause = Breakpoint.pausing(Breakpoint.first("rename", "/replaced/1$"));
    try (Machine.Instance writer = machine.start(pause, Machine.Jobs.UNDISTURBED);
        Machine.Instance reader = machine.start()) {
      Future<Machine.Result> write =
          writer.submitInBackground("w", "INSERT OVERWRITE TABLE p VALUES (2, 'a'), (2, 'b')");
      pause.awaitReached();
      assertThat(machine.lines("p")).containsExactly("day=a/2", "day=b/1");
      Future<Machine.Result> read = reader.submitInBackground("r", "SELECT n FROM p");
      Waiting.until(() -> machine.services().coordinator().children(Tree.LOCKS).size() == 2);
      pause.wake();
      assertThat(Waiting.result(read).succeeded()).containsExactly("2", "2");
      Waiting.result(write).succeeded();
    }
  }

  @Test
  void aReaderWhoseFilesAreReplacedReadsTheNewVersionWhole() throws Exception {
    machine.sql(CREATE_P + "INSERT INTO p VALUES (1, 'a'), (1, 'b')");
    HeldJob.Trap trap = HeldJob.Trap.forStatement(1);
    try (Machine.Instance reader = machine.start(DurableSteps.UNWATCHED, trap)) {
      Future<Machine.Result> read =
          reader.submitInBackground("r", "SELECT n, day FROM p ORDER BY day");
      HeldJob scan = trap.caught();
      machine.sql("INSERT OVERWRITE TABLE p VALUES (2, 'b'), (2, 'c')");
      scan.release();
      assertThat(Waiting.result(read).succeeded()).containsExactly("1,a", "2,b", "2,c");
    }
  }

  @Test
  void aWriteToATableThatIsDroppedMeanwhileFails() throws Exception {
    machine.sql("CREATE TABLE m (n INT) USING csv");
    HeldJob.Trap trap = HeldJob.Trap.forStatement(1);
    try (Machine.Instance writer = machine.start(DurableSteps.UNWATCHED, trap)) {
      Future<Machine.Result> write = writer.submitInBackground("w", "INSERT INTO m VALUES (1)");
      HeldJob job = trap.caught();
      machine.sql("DROP TABLE m");
      job.release();
      Waiting.result(write).failedWith(1);
    }
    assertThat(machine.path("state/warehouse")).isEmptyDirectory();
  }

  private void together(int count, IntFunction<String> scripts) throws Exception {
    List<Future<Machine.Result>> runs = new ArrayList<>();
    for (int run = 0; run < count; run++) {
      String script = scripts.apply(run);
      runs.add(Threads.start("run", () -> machine.submit(Tokens.next(), script)));
    }
    for (Future<Machine.Result> run : runs) {
      Waiting.result(run).succeeded();
    }
  }
}

package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.compiler.statement.OutputDirectory;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Tree;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Among these is each way in which other engines have lost or doubled data while publishing. */
class PublishingTest extends OnMachine {
  private static final String BAD_ROW = "SELECT CAST(s AS INT) FROM VALUES ('1'), ('x') AS v(s)";

  @Test
  void filesOfAFailedAttemptAreNeverPublished() throws IOException {
    machine.sql(CREATE_T);
    AtomicBoolean failed = new AtomicBoolean();
    Machine.Jobs firstFinishesUnheard =
        (attempt, runner) -> {
          StageJob job = runner.start(attempt);
          if (failed.getAndSet(true)) {
            return job;
          }
          Waiting.until(() -> job.await() != null);
          throw new IOException("the answer was lost");
        };
    try (Machine.Instance process = machine.start((action, subject) -> {}, firstFinishesUnheard)) {
      process.submit("r", "INSERT INTO t VALUES (1)").succeeded();
    }
    assertThat(machine.lines("t")).containsExactly("1");
  }

  @Test
  void aStragglersFileBesideTheWinnersIsNotPublished() throws IOException {
    machine.sql(CREATE_T);
    Machine.Jobs withStraggler =
        (attempt, runner) -> {
          StageJob job = runner.start(attempt);
          Waiting.until(
              () -> {
                for (OutputFile file : job.await().files()) {
                  Path winner = Path.of(new org.apache.hadoop.fs.Path(file.path()).toUri());
                  Files.writeString(winner.resolveSibling("part-straggler.csv"), "99\n");
                }
                return true;
              });
          return job;
        };
    try (Machine.Instance process = machine.start(DurableSteps.UNWATCHED, withStraggler)) {
      process.submit("r", "INSERT OVERWRITE TABLE t VALUES (1)").succeeded();
    }
    assertThat(machine.lines("t")).containsExactly("1");
  }

  @Test
  void aSwapThatFailsHalfWayIsFinishedAndNotRepeated() throws IOException {
    machine.sql(CREATE_P + "INSERT INTO p VALUES (1, 'a'), (2, 'b')");
    AtomicBoolean failed = new AtomicBoolean();
    DurableSteps flaky =
        (action, subject) -> {
          if (action.equals("rename")
              && subject.toString().contains("/p/day=b/")
              && !failed.getAndSet(true)) {
            throw new IOException("the disk blinked");
          }
        };
    try (Machine.Instance process = machine.start(flaky, Machine.Jobs.UNDISTURBED)) {
      process.submit("r", "INSERT INTO p VALUES (3, 'a'), (4, 'b')").succeeded();
    }
    assertThat(failed).isTrue();
    assertThat(machine.lines("p")).containsExactly("day=a/1", "day=a/3", "day=b/2", "day=b/4");
  }

  @Test
  void aPublicationWhoseFilesAreGoneBlocksItsTargetUntilItIsAbandoned() throws IOException {
    machine.sql(CREATE_T + "INSERT INTO t VALUES (1)");
    killAt("rename", Pattern.quote(machine.path("t") + "/"), "r", "INSERT INTO t VALUES (2)");
    try (Stream<Path> entries = Files.list(machine.path("."))) {
      for (Path area : entries.filter(entry -> entry.toString().contains("/.nightjar-")).toList()) {
        Files.move(area, machine.path("taken-away"));
      }
    }
    String refusal = machine.submit("blocked", "INSERT INTO t VALUES (3)").failedWith(75);
    String token = refusal.replaceFirst("(?s).*`nightjar clean --abandon (\\w+)`.*", "$1");

    Cleaner cleaner = new Cleaner(machine.services());
    cleaner.abandon(token);
    machine.submit("blocked", "INSERT INTO t VALUES (3)").succeeded();
    assertThat(machine.lines("t")).containsExactly("1", "3");
    assertThatThrownBy(() -> cleaner.abandon(token))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("No publication");
  }

  @Test
  void aTableCanBeOverwrittenFromItself() throws IOException {
    machine.sql(
        CREATE_T + "INSERT INTO t VALUES (1), (2); INSERT OVERWRITE TABLE t SELECT n * 10 FROM t");
    assertThat(machine.lines("t")).containsExactly("10", "20");
  }

  @Test
  void aFailedOverwriteLeavesEverythingAsItWas() throws IOException {
    machine.sql(CREATE_T + "INSERT INTO t VALUES (1)");
    Map<String, String> before = machine.tree("t");
    machine.submit("r", "INSERT OVERWRITE TABLE t " + BAD_ROW).failedWith(1);
    machine.submit("s", "CREATE TABLE u USING csv LOCATION '${dir}/u' AS " + BAD_ROW).failedWith(1);

    assertThat(machine.tree("t")).isEqualTo(before);
    assertThat(machine.path("").toFile().list()).containsExactlyInAnyOrder("state", "t");
    assertThat(machine.sql("SHOW TABLES")).hasSize(1);
  }

  @Test
  void aKilledRunsLeftoversAreNotPublishedByAnother() throws IOException {
    machine.sql(CREATE_T);
    killAt("commit", "/intents/", "killed", "INSERT INTO t VALUES (1)");
    machine.sql("INSERT INTO t VALUES (2)");
    assertThat(machine.lines("t")).containsExactly("2");
  }

  @Test
  void aResumeWithOtherInputsPublishesNothingOfTheFirstPlan() throws IOException {
    machine.write("in/a.csv", "1\n");
    machine.sql(CREATE_T + "CREATE TABLE source (n INT) USING csv LOCATION '${dir}/in'");
    String script = "INSERT OVERWRITE TABLE t SELECT * FROM source";
    killAt("commit", "/intents/", "r", script);
    machine.write("in/a.csv", "22\n");
    machine.submit("r", script).succeeded();
    assertThat(machine.lines("t")).containsExactly("22");
  }

  @Test
  void aReaderFinishesTheSwapOfAWriterThatDied() throws IOException {
    machine.sql(CREATE_T + "INSERT INTO t VALUES (1)");
    killAt("rename", "/t$", "killed", "INSERT OVERWRITE TABLE t VALUES (2)");
    assertThat(machine.path("t")).doesNotExist();

    assertThat(machine.sql("SELECT * FROM csv.`${dir}/t`; INSERT INTO t VALUES (3)"))
        .containsExactly("2");
    machine.submit("killed", "INSERT OVERWRITE TABLE t VALUES (2)").succeeded();
    assertThat(machine.lines("t")).containsExactly("2", "3");
  }

  @Test
  void anOverwriteReplacesFilesThatTheCatalogDoesNotKnow() throws IOException {
    machine.write("p/day=a/stale.csv", "7\n");
    machine.write("p/day=b/stale.csv", "8\n");
    machine.sql(
        CREATE_P
            + "INSERT OVERWRITE TABLE p PARTITION (day = 'a') VALUES (1); INSERT OVERWRITE TABLE p VALUES (2, 'b')");
    assertThat(machine.lines("p")).containsExactly("day=a/1", "day=b/2");
  }

  @Test
  void anOverwriteWithNoRowsEmptiesWhatItNames() throws IOException {
    machine.sql(
        CREATE_T
            + CREATE_P
            + """
            INSERT INTO t VALUES (1); INSERT INTO p VALUES (1, 'a'), (2, 'b');
            INSERT OVERWRITE TABLE t SELECT n FROM t WHERE n > 5;
            INSERT OVERWRITE TABLE p PARTITION (day = 'a') SELECT n FROM t;
            INSERT OVERWRITE TABLE p SELECT n, 'b' FROM t;
            """);
    assertThat(machine.lines("t")).isEmpty();
    assertThat(machine.lines("p")).containsExactly("day=b/2");
    assertThat(machine.path("t/_SUCCESS")).exists();
    assertThat(machine.path("p/day=a/_SUCCESS")).exists();
  }

  @Test
  void partitionValuesAreEscapedOnce() throws IOException {
    String rows =
        " VALUES (%1$d, 'a/b'), (%1$d, '50%%'), (%1$d, '1:2 #?'), (%1$d, '..'), (%1$d, '%%2F');";
    machine.sql(
        CREATE_P
            + "INSERT INTO p"
            + rows.formatted(1)
            + "INSERT OVERWRITE TABLE p"
            + rows.formatted(2));
    assertThat(machine.lines("p"))
        .containsExactlyInAnyOrder(
            "day=a%2Fb/2", "day=50%25/2", "day=1%3A2 %23%3F/2", "day=../2", "day=%252F/2");
    assertThat(machine.sql("SELECT count(*), sum(n) FROM p")).containsExactly("5,10");
  }

  @Test
  void aTargetThatCannotExistIsRefusedBeforeAnythingIsPromised() throws IOException {
    machine.write("file", "kept");
    Files.createSymbolicLink(machine.path("broken"), machine.path("nowhere"));
    assertThat(output("file", true, 1).failedWith(1)).contains("not a directory");
    assertThat(output("file/below", true, 1).failedWith(1)).contains("is a file");
    assertThat(output("broken", true, 1).failedWith(1)).contains("leads nowhere");
    assertThat(
            machine
                .submit("r", CREATE_P + "INSERT INTO p VALUES (1, repeat('x', 300))")
                .failedWith(1))
        .contains("too long");
    assertThat(machine.services().coordinator().children(Tree.INTENTS)).isEmpty();
  }

  @Test
  void noZnodeGrowsWithThePartitionsWritten() throws IOException {
    machine.sql(CREATE_P);
    AtomicInteger longest = new AtomicInteger();
    DurableSteps measured =
        (action, subject) -> longest.accumulateAndGet(subject.toString().length(), Math::max);
    try (Machine.Instance process = machine.start(measured, Machine.Jobs.UNDISTURBED)) {
      process
          .submit("r", "INSERT OVERWRITE TABLE p SELECT 1, CAST(id AS STRING) FROM range(600)")
          .succeeded();
    }
    assertThat(longest).hasValueLessThan(5000);
    assertThat(machine.sql("SELECT count(DISTINCT day) FROM p")).containsExactly("600");
  }

  @Test
  void oneStatementCanWriteTheSameRowsToSeveralTargets() throws IOException {
    machine.sql(
        CREATE_T
            + """
            CREATE TABLE u (n INT) USING csv LOCATION '${dir}/u';
            FROM (SELECT 1 AS n) v INSERT INTO t SELECT n INSERT INTO u SELECT n INSERT INTO t SELECT n;
            """);
    assertThat(machine.lines("t")).containsExactly("1", "1");
    assertThat(machine.lines("u")).containsExactly("1");
  }

  @Test
  void replacedAndDroppedDataWaitsInTheTrashForADay() throws IOException {
    machine.sql(
        "CREATE TABLE m USING csv AS SELECT 'first'; INSERT OVERWRITE TABLE m VALUES ('second'); DROP TABLE m");
    assertThat(machine.path("state/warehouse")).isEmptyDirectory();
    for (int hours : List.of(23, 25)) {
      try (Machine.Instance later = machine.startLater(Duration.ofHours(hours))) {
        new Cleaner(later.services).removeExpired();
      }
      assertThat(
              machine.tree("state/trash").values().stream()
                  .filter(Set.of("first\n", "second\n")::contains))
          .hasSize(hours < 24 ? 2 : 0);
    }
  }

  @Test
  void droppingAnExternalTableLeavesItsFiles() throws IOException {
    machine.sql(CREATE_T + "INSERT INTO t VALUES (1); DROP TABLE t");
    assertThat(machine.lines("t")).containsExactly("1");
  }

  @Test
  void aManagedTableIsRenamedTruncatedAndLoaded() throws IOException {
    machine.write("in/a.csv", "5\n");
    assertThat(
            machine.sql(
                """
                CREATE TABLE a USING csv AS SELECT 1 AS n; ALTER TABLE a RENAME TO b; SELECT * FROM b;
                TRUNCATE TABLE b; LOAD DATA INPATH '${dir}/in' INTO TABLE b; SELECT * FROM b;
                """))
        .containsExactly("1", "5");
    assertThat(machine.lines("state/warehouse")).containsExactly("b/5");
    assertThat(machine.tree("in")).isEmpty();
  }

  @Test
  void outputAppearsWholeAndReplacesOnlyIfAsked() throws IOException {
    assertThat(output("out", false, 1).succeeded()).isEmpty();
    assertThat(machine.path("out/_SUCCESS")).exists();
    assertThat(output("out", false, 2).failedWith(1)).contains("not empty", "--overwrite");
    output("out", true, 3).succeeded();
    assertThat(machine.lines("out")).containsExactly("3");
  }

  @Test
  void anOverwriteKeepsTheDirectorysModeAndALinkToIt() throws IOException {
    machine.write("real/old.csv", "1\n");
    Files.setPosixFilePermissions(
        machine.path("real"), PosixFilePermissions.fromString("rwxr-x---"));
    Files.createSymbolicLink(machine.path("link"), machine.path("real"));
    output("link", true, 2).succeeded();
    assertThat(machine.path("link")).isSymbolicLink();
    assertThat(machine.lines("real")).containsExactly("2");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(machine.path("real"))))
        .isEqualTo("rwxr-x---");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "home",
        "work",
        "state",
        "state/warehouse",
        "state/history",
        "state/warehouse/x/..",
        "link"
      })
  void protectedDirectoriesAreNotOverwritten(String name) throws IOException {
    machine.write("home/precious", "kept");
    Files.createSymbolicLink(machine.path("link"), machine.path("home"));
    assertThat(output(name, true, 1).failedWith(1)).contains("Refusing to change");
    assertThat(machine.path("home/precious")).hasContent("kept");
  }

  private Machine.Result output(String name, boolean overwrite, int value) throws IOException {
    OutputDirectory output =
        new OutputDirectory(machine.path(name).toString(), FormatSpec.of("csv"), overwrite);
    try (Machine.Instance process = machine.start()) {
      return process.submit(Tokens.next(), machine.submission("SELECT " + value, output));
    }
  }
}

package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.StageRecord;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stops a script's owner at each of its durable steps in turn, and lets another finish the run. */
class EveryStepTest {
  private static final String SCRIPT =
      """
      INSERT INTO log%1$d VALUES (2, 'appended');
      INSERT OVERWRITE TABLE days%1$d PARTITION (day)
        SELECT n + 10, CASE day WHEN 'b' THEN 'c' ELSE day END FROM days%1$d;
      CREATE TABLE totals%1$d USING csv LOCATION '${dir}/data%1$d/totals'
        AS SELECT day, sum(n) AS total FROM days%1$d GROUP BY day;
      SELECT day, total FROM totals%1$d ORDER BY day;
      """;
  private static final List<String> PRINTED = List.of("a,11", "b,2", "c,12");
  private static final List<String> STORED =
      List.of(
          "days/day=a/11",
          "days/day=b/2",
          "days/day=c/12",
          "log/1,old",
          "log/2,appended",
          "totals/a,11",
          "totals/b,2",
          "totals/c,12");

  private Machine machine;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    machine = new Machine(directory);
  }

  @AfterEach
  void stop() throws IOException {
    machine.close();
  }

  @Test
  void aRunKilledAtAnyStepTakesEffectOnceAndRepeatsNoFinishedStage() throws Exception {
    int step = 1;
    while (killAndResume(step)) {
      step++;
    }
    assertThat(step).as("steps tried").isGreaterThan(60);
  }

  @Test
  void anOwnerPausedPastItsLeaseAtAnyStepChangesNothingWhenItWakes() throws Exception {
    int step = 1;
    while (pauseAndTakeOver(step)) {
      step++;
    }
    assertThat(step).as("steps tried").isGreaterThan(60);
  }

  private boolean killAndResume(int step) throws Exception {
    String id = prepare(step);
    Breakpoint death = Breakpoint.killing(Breakpoint.step(step));
    try (Machine.Instance doomed = machine.start(death, Machine.Jobs.UNDISTURBED)) {
      assertThat(doomed.submit(id, SCRIPT.formatted(step)).succeeded()).isEqualTo(PRINTED);
    } catch (Breakpoint.Death expected) {
      machine.expire(id);
    }
    Set<String> finished = finishedStages(id);
    List<String> started = Collections.synchronizedList(new ArrayList<>());
    Machine.Jobs counted =
        (attempt, runner) -> {
          started.add(attempt.stage().id());
          return runner.start(attempt);
        };
    try (Machine.Instance successor = machine.start(DurableSteps.UNWATCHED, counted)) {
      Machine.Result result = successor.submit(id, SCRIPT.formatted(step));
      assertThat(result.ending()).as("after death at %s", death).isEqualTo(Ending.SUCCESS);
      assertThat(result.rows()).as("after death at %s", death).isEqualTo(PRINTED);
    }
    assertThat(started).as("stages run after death at %s", death).noneMatch(finished::contains);
    assertThat(machine.lines("data" + step)).as("after death at %s", death).isEqualTo(STORED);
    new Cleaner(machine.services()).removeEnded();
    assertThat(machine.tree("data" + step).keySet())
        .as("litter after death at %s", death)
        .noneMatch(file -> file.contains(".nightjar"));
    assertThat(machine.services().runs().openIds()).as("after death at %s", death).isEmpty();
    return death.wasReached();
  }

  private boolean pauseAndTakeOver(int step) throws Exception {
    String id = prepare(step);
    Breakpoint pause = Breakpoint.pausing(Breakpoint.step(step));
    try (Machine.Instance sleeper = machine.start(pause, Machine.Jobs.UNDISTURBED)) {
      Future<Machine.Result> first = sleeper.submitInBackground(id, SCRIPT.formatted(step));
      Waiting.until(() -> pause.wasReached() || first.isDone());
      machine.expire(id);
      Machine.Result second = machine.submit(id, SCRIPT.formatted(step));
      assertThat(second.succeeded()).as("during a pause at %s", pause).isEqualTo(PRINTED);
      Map<String, String> published = visible(machine.tree("data" + step));
      RunView recorded = machine.status(id);

      pause.wake();
      Machine.Result woken = Waiting.result(first);
      assertThat(woken.ending()).as("after a pause at %s", pause).isEqualTo(Ending.SUCCESS);
      assertThat(woken.rows()).as("after a pause at %s", pause).isEqualTo(PRINTED);
      assertThat(visible(machine.tree("data" + step)))
          .as("after a pause at %s", pause)
          .isEqualTo(published);
      assertThat(machine.status(id)).as("after a pause at %s", pause).isEqualTo(recorded);
      assertThat(machine.lines("data" + step)).as("after a pause at %s", pause).isEqualTo(STORED);
    }
    return pause.wasReached();
  }

  private String prepare(int step) throws IOException {
    machine.write("data" + step + "/log/old.csv", "1,old\n");
    machine.write("data" + step + "/days/day=a/old.csv", "1\n");
    machine.write("data" + step + "/days/day=b/old.csv", "2\n");
    machine.sql(
        """
        CREATE TABLE log%1$d (n INT, note STRING) USING csv LOCATION '${dir}/data%1$d/log';
        CREATE TABLE days%1$d (n INT, day STRING) USING csv PARTITIONED BY (day)
          LOCATION '${dir}/data%1$d/days';
        MSCK REPAIR TABLE days%1$d;
        """
            .formatted(step));
    return "run" + step;
  }

  private Set<String> finishedStages(String id) throws IOException {
    return machine.services().runs().find(id).stream()
        .flatMap(run -> run.statements().stream())
        .flatMap(statement -> statement.stages().stream())
        .filter(stage -> stage.state() == StageRecord.State.SUCCEEDED)
        .map(StageRecord::id)
        .collect(Collectors.toSet());
  }

  private static Map<String, String> visible(Map<String, String> tree) {
    tree.keySet().removeIf(file -> file.contains(".nightjar-"));
    return tree;
  }
}

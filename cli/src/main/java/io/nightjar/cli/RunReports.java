package io.nightjar.cli;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.journal.RunRecord;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.StageRecord;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.storage.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs as {@code nightjar runs} and {@code nightjar status} show them. */
final class RunReports {
  private RunReports() {}

  static void printRuns(List<RunView> runs, boolean json, Console console) throws IOException {
    if (json) {
      for (RunView run : runs) {
        console.println(Json.print(summary(run)));
      }
      return;
    }
    TextTable table =
        new TextTable(
            List.of("id", "state", "submitted", "took", "statements"),
            column -> false,
            console.out());
    for (RunView run : runs) {
      table.add(
          List.of(
              run.id(),
              run.state().name(),
              time(run.record().submitted()),
              took(run),
              progress(run)));
    }
    table.finish("");
  }

  static void printStatus(RunView run, boolean json, Console console) throws IOException {
    if (json) {
      console.println(Json.print(detail(run)));
      return;
    }
    console.println(
        "Run %s: %s, %s statements done, submitted %s"
            .formatted(run.id(), run.state(), progress(run), time(run.record().submitted())));
    if (!run.record().ending().message().isEmpty()) {
      console.println(run.record().ending().message());
    }
    console.println("");
    TextTable table =
        new TextTable(
            List.of("statement", "stage", "state", "attempts", "rows", "job"),
            column -> column == 3 || column == 4,
            console.out());
    for (int index = 0; index < run.statements().size(); index++) {
      StatementRecord statement = run.statements().get(index);
      table.add(
          List.of(
              (index + 1) + " " + statement.summary(),
              "",
              state(run, statement).name(),
              "",
              "",
              ""));
      for (StageRecord stage : statement.stages()) {
        table.add(
            List.of(
                "",
                stage.id(),
                state(run, stage),
                Integer.toString(stage.attempts()),
                Long.toString(stage.rows()),
                stage.jobId()));
      }
    }
    table.finish("");
  }

  private static JsonObject summary(RunView run) {
    RunRecord record = run.record();
    boolean ended = run.state().hasEnded();
    return new JsonObject()
        .with("id", run.id())
        .with("state", run.state().name())
        .with("submitted", time(record.submitted()))
        .with("ended", ended ? time(record.changed()) : null)
        .with("exitStatus", ended ? record.ending().exitStatus() : null)
        .with("error", record.ending().message().isEmpty() ? null : record.ending().message())
        .with("statementCount", record.statementCount())
        .with("statementsDone", run.statementsDone());
  }

  private static JsonObject detail(RunView run) {
    List<JsonObject> statements = new ArrayList<>();
    List<JsonObject> stages = new ArrayList<>();
    for (StatementRecord statement : run.statements()) {
      int number = statements.size() + 1;
      statements.add(
          new JsonObject()
              .with("number", number)
              .with("summary", statement.summary())
              .with("state", state(run, statement).name()));
      for (StageRecord stage : statement.stages()) {
        stages.add(
            new JsonObject()
                .with("id", stage.id())
                .with("statement", number)
                .with("state", state(run, stage))
                .with("attempts", stage.attempts())
                .with("rows", stage.rows())
                .with("jobId", stage.jobId().isEmpty() ? null : stage.jobId()));
      }
    }
    return summary(run).with("statements", statements).with("stages", stages);
  }

  private static RunState state(RunView run, StatementRecord statement) {
    return statement.isDone() ? RunState.SUCCEEDED : run.state();
  }

  /** A local job dies with its process; one on a cluster goes on. */
  private static String state(RunView run, StageRecord stage) {
    boolean died =
        stage.state() == StageRecord.State.RUNNING
            && (run.state().hasEnded() || !(run.owned() || stage.onCluster()));
    return died ? RunState.INTERRUPTED.name() : stage.state().name();
  }

  private static String progress(RunView run) {
    return run.statementsDone() + " of " + run.record().statementCount();
  }

  private static String took(RunView run) {
    Duration took = Duration.between(run.record().submitted(), run.record().changed());
    return run.state().hasEnded()
        ? String.format(Locale.ROOT, "%.1f s", took.toMillis() / 1000.0)
        : "";
  }

  private static String time(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}

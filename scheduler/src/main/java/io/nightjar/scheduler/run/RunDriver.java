package io.nightjar.scheduler.run;

import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.OwnershipLostException;
import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.journal.RunRecord;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.storage.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.hadoop.fs.Path;

/** Drives a run that this process owns, from its first unfinished statement to its end. */
final class RunDriver {
  private static final Duration HEARTBEAT = Duration.ofMillis(250);

  private final OwnedRun run;
  private final Services services;
  private final RunJournal journal;
  private final RowDelivery delivery;

  private RunDriver(OwnedRun run, RowDelivery delivery) {
    this.run = run;
    this.delivery = delivery;
    services = run.services();
    journal = run.journal();
  }

  /**
   * Drives a run that is recorded as running.
   *
   * @throws OwnershipLostException if the run is now, or is left to be, another process's
   */
  static Ending drive(
      Services services, RunJournal journal, ParsedSubmission parsed, Attendance attendance)
      throws IOException {
    ScheduledExecutorService heartbeat = Threads.timer("lease");
    Path directory = new Path(journal.record().directory());
    try (RunLog log = new RunLog(services, directory, attendance.observer())) {
      StopSignal stop = attendance.stop().child();
      OwnedRun run =
          new OwnedRun(services, journal, parsed.submission(), log, stop, attendance.observer());
      RunDriver driver = new RunDriver(run, attendance.delivery());
      Threads.repeat(heartbeat, HEARTBEAT, HEARTBEAT, driver::keepLease);
      return driver.runToEnd(parsed.steps());
    } finally {
      heartbeat.shutdown();
      attendance.observer().progress("");
    }
  }

  private void keepLease() throws IOException {
    try {
      journal.lease().renew();
      if (journal.isCancelRequested()) {
        run.stop().raise(StopSignal.Reason.CANCELLED);
      } else if (isCancelled()) {
        // Should this process end before the run has stopped, no standby will take it up.
        journal.requestCancel();
      }
    } catch (OwnershipLostException e) {
      run.stop().raise(StopSignal.Reason.HANDED_OVER);
    }
  }

  private boolean isCancelled() {
    return run.stop().reason().equals(Optional.of(StopSignal.Reason.CANCELLED));
  }

  private Ending runToEnd(List<ScriptStep> steps) throws IOException {
    int next = journal.view().statementsDone();
    try {
      run.log()
          .note(
              "Process %d takes run %s from statement %d of %d"
                  .formatted(ProcessHandle.current().pid(), journal.id(), next + 1, steps.size()));
      if (next > 0) {
        finish(steps.get(next - 1));
      }
      delivery.catchUp(journal.view());
      for (; next < steps.size(); next++) {
        ScriptStep step = steps.get(next);
        run.log()
            .note(
                "Statement %d, line %d: %s"
                    .formatted(next + 1, step.statement().line(), step.statement().summary()));
        new StatementRun(run, step, delivery).run();
        finish(step);
      }
    } catch (StopSignal.Stopped e) {
      if (isCancelled()) {
        return end(RunState.CANCELLED, cancelled(journal.id()));
      }
      throw new OwnershipLostException(journal.id());
    } catch (OwnershipLostException e) {
      throw e;
    } catch (SqlException e) {
      // The excerpt of the script may hold a secret, so it is shown and not stored.
      end(RunState.FAILED, Ending.permanent(e.position() + ": " + e.reason()));
      return Ending.of(e);
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      run.log().trace(e);
      return end(RunState.FAILED, explain(Ending.of(e), steps, next));
    }
    return end(RunState.SUCCEEDED, Ending.SUCCESS);
  }

  static Ending cancelled(String id) {
    return Ending.temporary(
        "Run " + id + " was cancelled. `nightjar resume " + id + "` continues it");
  }

  /** Completes the renames of a statement that is done, and removes its scratch. */
  private void finish(ScriptStep step) throws IOException {
    StatementRecord statement = journal.statement(step.index()).orElseThrow();
    if (statement.state() == StatementRecord.State.PUBLISHED) {
      run.locks().settle(statement.token());
    }
    LeftoverJobs.kill(services, statement);
    RunSettings settings = services.settings().with(step.statement().state().runSettings());
    Threads.attempt(
        () ->
            new ScratchFiles(services).tidy(run.scratch(statement), statement.result(), settings));
  }

  /** Adds which statement failed, and what can be done. */
  private Ending explain(Ending ending, List<ScriptStep> steps, int index) {
    String message = ending.message();
    if (index < steps.size()) {
      ScriptStatement statement = steps.get(index).statement();
      message +=
          "\nIn statement %d, at line %d: %s"
              .formatted(index + 1, statement.line(), statement.summary());
    }
    if (ending.isTemporary()) {
      message +=
          "\nFinished work is kept: `nightjar resume " + journal.id() + "` continues from there";
    }
    return new Ending(ending.exitStatus(), message);
  }

  /** A run that can be continued as it is keeps its znodes and its finished stages. */
  private Ending end(RunState state, Ending ending) throws IOException {
    run.log().note(("Run " + journal.id() + " " + state + " " + ending.message()).strip());
    if (state != RunState.SUCCEEDED) {
      journal.lease().renew(); // Only the run's owner may kill its jobs.
      LeftoverJobs.kill(services, journal.view());
    }
    RunRecord ended = journal.record().withState(state, ending, services.clock().instant());
    if (ending.isTemporary()) {
      journal.update(ended);
    } else {
      journal.update(ended.retiring());
      boolean keepsRows =
          run.submission().keepsRows()
              || run.observer().printer().isEmpty()
              || state != RunState.SUCCEEDED;
      Threads.attempt(() -> Retirement.retire(services, journal, ended, keepsRows));
    }
    return ending;
  }
}

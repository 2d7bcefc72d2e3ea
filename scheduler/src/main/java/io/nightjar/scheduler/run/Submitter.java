package io.nightjar.scheduler.run;

import io.nightjar.compiler.parse.Script;
import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.OwnershipLostException;
import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.Runs;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.publish.PinnedCatalog;
import io.nightjar.scheduler.storage.Tokens;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Starts, continues, follows and cancels runs on a person's word. */
public final class Submitter {
  private static final Duration QUEUE_POLL = Duration.ofMillis(200);

  private final Services services;
  private final Runs runs;

  public Submitter(Services services) {
    this.services = services;
    runs = services.runs();
  }

  /** Every fault that planning can find in a script. It runs and changes nothing. */
  public List<String> check(Submission submission, Script script) throws IOException {
    if (script.statements().isEmpty()) {
      return List.of();
    }
    Placement placement = new Placement(services, submission, script.statements().get(0).state());
    return placement
        .compiler(new PinnedCatalog(services.catalog()), placement.settings().coefficients())
        .check(script);
  }

  /** Runs what is left of a run; or, while another process does, waits for that one's ending. */
  public Ending submit(String id, ParsedSubmission parsed, RunObserver observer, StopSignal stop)
      throws IOException {
    Attendance attendance = new Attendance(services, observer, stop);
    boolean following = false;
    while (stop.reason().isEmpty()) {
      Optional<RunView> run = runs.find(id);
      if (run.isPresent()) {
        RunState state = run.get().state();
        if (state == RunState.SUCCEEDED || (following && state.hasEnded() && !run.get().owned())) {
          Amendment.statementsKept(run.get(), parsed.submission(), parsed.steps());
          return report(run.get(), attendance);
        }
      }
      try {
        Optional<RunJournal> journal = Retirement.tryClaim(services, id);
        if (journal.isPresent()) {
          Optional<Ending> ending = driveClaimed(journal.get(), parsed, attendance, following);
          if (ending.isPresent()) {
            return attendance.delivery().conclude(ending.get());
          }
          continue;
        }
      } catch (OwnershipLostException e) {
        observer.notice("Another process has taken over run " + id);
        following = true;
      }
      if (!following && run.filter(live -> live.state() == RunState.RUNNING).isPresent()) {
        Amendment.statementsKept(run.get(), parsed.submission(), parsed.steps());
        observer.notice("Run " + id + " is running in another process: waiting for it");
        following = true;
      }
      runs.awaitRelease(id);
    }
    return stoppedWaiting(id);
  }

  /**
   * Empty if the run turns out to have ended.
   *
   * @param following whether this command waited for another, whose ending must then stand
   */
  private Optional<Ending> driveClaimed(
      RunJournal journal, ParsedSubmission parsed, Attendance attendance, boolean following)
      throws IOException {
    try {
      if (following && (journal.isCancelRequested() || journal.record().state().hasEnded())) {
        markCancelled(journal);
        return Optional.empty();
      }
      return register(journal, parsed, RunState.RUNNING)
          ? Optional.of(RunDriver.drive(services, journal, parsed, attendance))
          : Optional.empty();
    } finally {
      Retirement.letGo(services, journal);
    }
  }

  /**
   * Records a run for a scheduler to take.
   *
   * @return false if it needs none, having finished
   */
  public boolean enqueue(String id, ParsedSubmission parsed) throws IOException {
    Optional<RunJournal> journal = Retirement.tryClaim(services, id);
    if (journal.isEmpty()) {
      runs.find(id)
          .ifPresent(run -> Amendment.statementsKept(run, parsed.submission(), parsed.steps()));
      return true;
    }
    try {
      return register(journal.get(), parsed, RunState.QUEUED);
    } finally {
      Retirement.letGo(services, journal.get());
    }
  }

  /** Makes a submission the run's own, unless the run has finished. */
  private boolean register(RunJournal journal, ParsedSubmission parsed, RunState state)
      throws IOException {
    Submission submission = parsed.submission();
    RunView run = journal.view();
    int kept = Amendment.statementsKept(run, submission, parsed.steps());
    if (run.record().state() == RunState.SUCCEEDED) {
      return false;
    }
    // The directory is named in the journal before it is made, so no crash can orphan it.
    journal.update(
        run.record().withState(RunState.RUNNING, Ending.SUCCESS, services.clock().instant()));
    journal.clearCancelRequest();
    journal.forgetAdoptions();
    if (kept < run.statements().size()) {
      LeftoverJobs.kill(services, run);
      journal.truncate(kept);
    }
    Path directory = new Path(run.record().directory());
    services.files().makePrivateDirectory(directory.getParent());
    services.files().makePrivateDirectory(directory);
    Path file = new Path(directory, "submission-" + Tokens.next() + ".json");
    services.files().write(file, submission.encode());
    journal.update(
        journal
            .record()
            .withSubmission(
                file.toString(), submission.variablesHash(), parsed.script().statements().size())
            .withState(state, Ending.SUCCESS, services.clock().instant()));
    return true;
  }

  /** Submits again the script that a run was last given. */
  public Ending resume(String id, RunObserver observer, StopSignal stop) throws IOException {
    RunView run = runs.require(id);
    return run.state() == RunState.SUCCEEDED
        ? report(run, new Attendance(services, observer, stop))
        : submit(id, ParsedSubmission.stored(services.files(), id, run.record()), observer, stop);
  }

  /** Waits for a run to end, without ever taking it over. */
  public Ending await(String id, RunObserver observer, StopSignal stop) throws IOException {
    while (stop.reason().isEmpty()) {
      RunView run = runs.require(id);
      if (run.state().hasEnded()) {
        return report(run, new Attendance(services, observer, stop));
      } else if (run.state() == RunState.INTERRUPTED
          && !runs.hasStandby()
          && isStillInterrupted(run, stop)) {
        return Ending.temporary(
            "Run %s was interrupted, and no standby scheduler is there to take it. `nightjar resume %s` continues it"
                .formatted(id, id));
      }
      observer.progress(
          run.state()
              + ", "
              + run.statementsDone()
              + " of "
              + run.record().statementCount()
              + " statements done");
      if (run.owned()) {
        runs.awaitRelease(id);
      } else {
        stop.await(QUEUE_POLL);
      }
    }
    return stoppedWaiting(id);
  }

  /** A live owner is without its lease for a moment whenever ZooKeeper changes hosts. */
  private boolean isStillInterrupted(RunView run, StopSignal stop) throws IOException {
    return !stop.await(Standby.GRACE)
        && runs.require(run.id()).state() == RunState.INTERRUPTED
        && !runs.hasStandby();
  }

  /** Stops a run and its jobs, and gives the state in which it has ended. */
  public RunState cancel(String id) throws IOException {
    while (true) {
      RunState state = runs.require(id).state();
      if (state.hasEnded()) {
        return state;
      }
      runs.requestCancel(id);
      Optional<RunJournal> journal = Retirement.tryClaim(services, id);
      if (journal.isEmpty()) {
        runs.awaitRelease(id);
        continue;
      }
      try {
        markCancelled(journal.get());
      } finally {
        Retirement.letGo(services, journal.get());
      }
    }
  }

  /** Leaves a run that has already ended as it is. */
  void markCancelled(RunJournal journal) throws IOException {
    if (!journal.record().state().hasEnded()) {
      LeftoverJobs.kill(services, journal.view());
      Ending ending = RunDriver.cancelled(journal.id());
      journal.update(
          journal.record().withState(RunState.CANCELLED, ending, services.clock().instant()));
    }
  }

  /** Copies a run's logs, oldest first. */
  public void copyLogs(String id, OutputStream output) throws IOException {
    RunView run = runs.require(id);
    Path directory = new Path(run.record().directory());
    if (run.state().hasEnded() && !services.files().exists(directory)) {
      throw new UserException("The log of run " + id + " has expired");
    }
    for (FileStatus file : services.files().list(directory)) {
      if (file.getPath().getName().startsWith(RunLog.FILE_PREFIX)) {
        output.write(services.files().read(file.getPath()).orElse(new byte[0]));
      }
    }
  }

  private static Ending report(RunView run, Attendance attendance) throws IOException {
    attendance.observer().progress("");
    try {
      attendance.delivery().catchUp(run);
    } catch (StopSignal.Stopped e) {
      return stoppedWaiting(run.id());
    }
    return attendance.delivery().conclude(run.record().ending());
  }

  private static Ending stoppedWaiting(String id) {
    return Ending.temporary("Stopped waiting for run " + id);
  }
}

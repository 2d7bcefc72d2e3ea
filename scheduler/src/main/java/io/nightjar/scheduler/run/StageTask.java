package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.OwnershipLostException;
import io.nightjar.scheduler.journal.StageRecord;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.stages.graph.Fingerprint;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.manifest.LostOutputException;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.Manifests;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gets one stage's output for given inputs: from the journal if it is there, from a job that an
 * earlier owner left running, or else from new attempts.
 */
final class StageTask {
  private final OwnedRun run;
  private final Placement placement;
  private final int statement;
  private final Work work;
  private final Map<String, Manifest> inputs;
  private final String inputsId;
  private final CountDownLatch abandoned = new CountDownLatch(1);
  private @Nullable StageJob job;
  private boolean jobIsOnCluster;
  private boolean sparesCluster;
  private boolean hung;
  private double lastProgress;
  private long lastProgressNanos;

  /**
   * A stage to run.
   *
   * @param key its name in the journal: its id, which two writes of one statement may share, and
   *     then the write's number
   */
  record Work(String key, Stage stage, Parent parent) {}

  /** Makes the directory that holds a stage's attempts, if it is missing. */
  interface Parent {
    Path directory() throws IOException;
  }

  /** A finished stage. */
  record Output(String key, Manifest manifest, String directory, String contentId) {}

  StageTask(
      OwnedRun run, Placement placement, int statement, Work work, Map<String, Output> inputs) {
    this.run = run;
    this.placement = placement;
    this.statement = statement;
    this.work = work;
    this.inputs = new LinkedHashMap<>();
    inputs.forEach((id, input) -> this.inputs.put(id, input.manifest()));
    inputsId = Fingerprint.of(inputs.values().stream().map(Output::contentId).toList());
  }

  /** Throws a {@link StageFailure} only of a kind that another attempt would not cure. */
  Output obtain() throws IOException, StageFailure, InterruptedException {
    Retries retries = new Retries(placement.settings(), run.log());
    while (true) {
      Exception fault;
      try {
        return attempt();
      } catch (StageFailure failure) {
        fault = surroundingsFault(failure);
      } catch (IOException failure) {
        run.log().trace(failure);
        fault = failure;
      }
      Duration backoff = retries.afterFailure("Stage " + work.key(), fault);
      if (abandoned.await(backoff.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new StopSignal.Stopped();
      }
    }
  }

  private synchronized Exception surroundingsFault(StageFailure failure) throws StageFailure {
    if (hung) {
      hung = false;
      return new IOException(
          "it made no progress for %s (%s)"
              .formatted(
                  placement.settings().text(Setting.STAGE_TIMEOUT).orElseThrow(),
                  Setting.STAGE_TIMEOUT.key()));
    } else if (failure.kind() == StageFailure.Kind.SURROUNDINGS) {
      return failure;
    }
    throw failure;
  }

  private Output attempt() throws IOException, StageFailure, InterruptedException {
    Optional<StageRecord> last = run.journal().statement(statement).orElseThrow().stage(work.key());
    if (last.isPresent() && last.get().inputsId().equals(inputsId)) {
      Optional<Output> recovered = recover(last.get());
      if (recovered.isPresent()) {
        return recovered.get();
      }
    } else if (last.isPresent()) {
      LeftoverJobs.kill(run.services(), last.get());
    }
    int number = last.map(StageRecord::attempts).orElse(0) + 1;
    Path directory = new Path(work.parent().directory(), work.key() + "-" + Tokens.next());
    String name =
        "nightjar " + run.journal().id() + " statement " + (statement + 1) + " " + work.key();
    StageAttempt attempt = new StageAttempt(work.stage(), inputs, directory, name);
    boolean onCluster = placement.goesToCluster(attempt);
    StageRecord record =
        new StageRecord(
            work.key(),
            StageRecord.State.RUNNING,
            number,
            directory.toString(),
            inputsId,
            onCluster,
            "",
            0);
    run.journal().putStage(statement, record);
    StageJob started = placement.runner(onCluster).start(attempt);
    run.log().note("Stage " + work.key() + ", attempt " + number + ", is job " + started.id());
    return await(started, record);
  }

  private Optional<Output> recover(StageRecord last)
      throws IOException, StageFailure, InterruptedException {
    Path directory = new Path(last.directory());
    if (last.state() == StageRecord.State.RUNNING) {
      Optional<StageJob> left = placement.runner(last.onCluster()).attach(directory);
      if (left.isPresent()) {
        run.log().note("Stage " + work.key() + " is still job " + left.get().id());
        return Optional.of(await(left.get(), last));
      }
    } else if (last.state() == StageRecord.State.SUCCEEDED) {
      try {
        Configuration configuration = placement.settings().hadoop();
        return Optional.of(
            output(Manifests.read(configuration, work.stage().id(), directory), last));
      } catch (LostOutputException e) {
        run.log().notice("Running a stage again, as " + e.getMessage());
      }
    }
    return Optional.empty();
  }

  private Output await(StageJob running, StageRecord record)
      throws IOException, StageFailure, InterruptedException {
    follow(running, record.onCluster());
    StageRecord launched = record.jobId().isEmpty() ? record.launched(running.id()) : record;
    try {
      run.journal().putStage(statement, launched);
      Manifest manifest = running.await();
      run.journal().putStage(statement, launched.succeeded(manifest.size().rows()));
      run.log().note("Stage " + work.key() + " gave " + manifest.size().rows() + " rows");
      return output(manifest, launched);
    } catch (StageFailure failure) {
      run.log()
          .note(
              ("Stage " + work.key() + " failed: " + failure.getMessage() + "\n" + failure.trace())
                  .strip());
      run.journal().putStage(statement, launched.failed());
      throw failure;
    } catch (OwnershipLostException e) {
      abandon(true);
      throw e;
    } finally {
      follow(null, false);
    }
  }

  private Output output(Manifest manifest, StageRecord record) {
    return new Output(work.key(), manifest, record.directory(), manifest.contentId());
  }

  private synchronized void follow(@Nullable StageJob newJob, boolean onCluster) {
    job = newJob;
    jobIsOnCluster = onCluster;
    lastProgress = 0;
    lastProgressNanos = System.nanoTime();
    if (abandoned.getCount() == 0) {
      abandon(sparesCluster);
    }
  }

  /** Gives the job's progress, and kills a job that has made none for too long. */
  synchronized double poll(Duration timeout) {
    if (job != null && job.progress() != lastProgress) {
      lastProgress = job.progress();
      lastProgressNanos = System.nanoTime();
    } else if (job != null && !hung && System.nanoTime() - lastProgressNanos > timeout.toNanos()) {
      hung = true;
      Threads.attempt(job::kill);
    }
    return lastProgress;
  }

  /**
   * Stops the job, and any further attempt.
   *
   * @param spareCluster whether a job on a cluster is left for the run's next owner
   */
  synchronized void abandon(boolean spareCluster) {
    abandoned.countDown();
    sparesCluster = spareCluster;
    if (job != null && !(jobIsOnCluster && spareCluster)) {
      Threads.attempt(job::kill);
    }
  }
}

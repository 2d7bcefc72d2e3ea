package io.nightjar.stages.yarn;

import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageFailure.Kind;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.Manifests;
import io.nightjar.stages.mapreduce.Mailbox;
import io.nightjar.stages.task.Failures;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job on YARN. It is watched through its directory and the ResourceManager, so it needs neither
 * the application master, which may be between attempts, nor a history server.
 */
final class YarnJob implements StageJob {
  private static final Logger LOG = LoggerFactory.getLogger(YarnJob.class);
  private static final Set<YarnApplicationState> ENDED =
      Set.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);
  private static final long FIRST_POLL_MILLIS = 100;
  private static final long LAST_POLL_MILLIS = 3000;
  private static final int MAX_DIAGNOSTIC_LINES = 4;

  private final YarnClient yarn;
  private final ApplicationId application;
  private final Configuration configuration;
  private final Path directory;
  private volatile double progress;
  private volatile boolean killed;

  YarnJob(YarnClient yarn, ApplicationId application, Configuration configuration, Path directory) {
    this.yarn = yarn;
    this.application = application;
    this.configuration = configuration;
    this.directory = directory;
  }

  static boolean hasEnded(ApplicationReport report) {
    return ENDED.contains(report.getYarnApplicationState());
  }

  @Override
  public String id() {
    return TypeConverter.fromYarn(application).toString();
  }

  @Override
  public double progress() {
    return progress;
  }

  @Override
  public Manifest await() throws StageFailure, InterruptedException {
    for (long waited = 0; ; ) {
      // Asked first: a job that is seen to have ended has written all that it ever will.
      Optional<String> ending = ending();
      try {
        Optional<Manifest> manifest = outcome(ending);
        if (manifest.isPresent()) {
          progress = 1;
          return manifest.get();
        }
      } catch (IOException e) {
        if (ending.isPresent()) {
          throw Failures.of(e);
        }
        LOG.warn("Cannot read the directory of job {}, which still runs", id(), e);
      }
      // Waiting adds about a fiftieth to the job's time, however long that is.
      long pause = Math.min(LAST_POLL_MILLIS, Math.max(FIRST_POLL_MILLIS, waited / 50));
      Thread.sleep(pause);
      waited += pause;
    }
  }

  /** What YARN says about the job's end, if it has ended. */
  private Optional<String> ending() throws StageFailure, InterruptedException {
    try {
      ApplicationReport report = yarn.getApplicationReport(application);
      progress = report.getProgress();
      return hasEnded(report) ? Optional.of(describe(report)) : Optional.empty();
    } catch (ApplicationNotFoundException e) {
      return Optional.of("is no longer known to the ResourceManager");
    } catch (IOException | YarnException e) {
      if (Thread.interrupted() || e instanceof InterruptedIOException) {
        throw new InterruptedException();
      }
      throw Failures.of(new IOException("cannot ask about job " + id() + ": " + e.getMessage(), e));
    }
  }

  private static String describe(ApplicationReport report) {
    return "ended as "
        + report.getFinalApplicationStatus()
        + ": "
        + report
            .getDiagnostics()
            .lines()
            .filter(line -> !line.isBlank())
            .limit(MAX_DIAGNOSTIC_LINES)
            .map(String::strip)
            .collect(Collectors.joining(" "));
  }

  private Optional<Manifest> outcome(Optional<String> ending) throws IOException, StageFailure {
    FileSystem fileSystem = directory.getFileSystem(configuration);
    if (fileSystem.exists(Manifests.file(directory))) {
      return Optional.of(Manifests.readFile(fileSystem, Manifests.file(directory)));
    }
    Mailbox mailbox = new Mailbox(configuration, directory);
    Optional<StageFailure> failure = mailbox.readFinalFailure();
    if (failure.isPresent()) {
      stop();
      throw failure.get();
    }
    if (ending.isEmpty()) {
      return Optional.empty();
    }
    removeSubmittedFiles();
    if (killed) {
      throw new StageFailure(Kind.KILLED, "job " + id() + " was killed");
    }
    Optional<StageFailure> fault = mailbox.readFault();
    throw new StageFailure(
        Kind.SURROUNDINGS,
        fault.map(cause -> cause.getMessage() + "; ").orElse("")
            + "job "
            + id()
            + " "
            + ending.get(),
        "",
        fault.map(StageFailure::trace).orElse(""));
  }

  @Override
  public void kill() throws IOException {
    killed = true;
    stop();
  }

  private void stop() throws IOException {
    try {
      yarn.killApplication(application, "Stopped by Nightjar");
    } catch (ApplicationNotFoundException e) {
      LOG.debug("Job {} is gone already", id());
    } catch (YarnException e) {
      throw new IOException("cannot kill job " + id() + ": " + e.getMessage(), e);
    }
    removeSubmittedFiles();
  }

  /** An application master that is killed never gets to this. */
  private void removeSubmittedFiles() throws IOException {
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Path submitted = new Path(MRApps.getStagingAreaDir(configuration, user), id());
    submitted.getFileSystem(configuration).delete(submitted, true);
  }
}

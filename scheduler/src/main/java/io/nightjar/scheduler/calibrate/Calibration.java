package io.nightjar.scheduler.calibrate;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.run.ParsedSubmission;
import io.nightjar.scheduler.run.RunObserver;
import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.StopSignal;
import io.nightjar.scheduler.run.Submitter;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.Tokens;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Times small queries in an ordinary run, and fits the cost model to them. */
public final class Calibration {
  private static final int LOCAL_ROUNDS = 3;
  private static final int CLUSTER_ROUNDS = 1;

  /** The queries run as they are written, and none takes a shortcut for small inputs. */
  private static final Map<String, String> SETTINGS =
      Map.of(Setting.OPTIMIZER.key(), "off", Setting.BROADCAST_MAX.key(), "0");

  private final Services services;
  private final boolean onCluster;
  private final int slots;
  private final List<Experiment> experiments;

  /** On a cluster, where each job takes seconds, only the price of a job is fitted. */
  public Calibration(Services services, boolean onCluster) throws IOException {
    this.services = services;
    this.onCluster = onCluster;
    slots = services.slots(onCluster);
    experiments = onCluster ? Experiments.ofJobs() : Experiments.all(slots);
  }

  Calibration(Services services, List<Experiment> experiments) throws IOException {
    this.services = services;
    this.experiments = experiments;
    onCluster = false;
    slots = services.slots(false);
  }

  /** What came of the run. There is a fit if it succeeded. */
  public record Result(Ending ending, Optional<Fit> fit) {}

  public Result run(RunObserver observer, StopSignal stop) throws IOException {
    // The first statements warm up the JVM, and are not timed.
    List<Experiment> script = new ArrayList<>(onCluster ? experiments.subList(0, 1) : experiments);
    int firstTimed = script.size();
    Collections.nCopies(onCluster ? CLUSTER_ROUNDS : LOCAL_ROUNDS, experiments)
        .forEach(script::addAll);
    Submission submission =
        new Submission(
            script.stream().map(Experiment::sql).collect(Collectors.joining(";\n")),
            Map.of(),
            Map.of(),
            SETTINGS,
            null,
            onCluster ? Submission.Mode.CLUSTER : Submission.Mode.LOCAL,
            services.installation().localDirectory().toString(),
            false);
    String id = "calibrate-" + Tokens.next();
    Stopwatch stopwatch = new Stopwatch(observer, new ArrayList<>());
    Ending ending =
        new Submitter(services).submit(id, ParsedSubmission.of(submission), stopwatch, stop);
    if (!ending.equals(Ending.SUCCESS)) {
      return new Result(ending, Optional.empty());
    }
    List<StatementRecord> statements = services.runs().require(id).statements();
    List<Fit.Timings> timings = new ArrayList<>();
    for (int first = firstTimed; first < firstTimed + experiments.size(); first++) {
      List<Double> nanos = new ArrayList<>();
      for (int index = first; index < script.size(); index += experiments.size()) {
        nanos.add((double) slots * (stopwatch.ends.get(index) - stopwatch.ends.get(index - 1)));
      }
      timings.add(new Fit.Timings(script.get(first), statements.get(first).stages().size(), nanos));
    }
    return new Result(
        ending,
        Optional.of(Fit.of(timings, onCluster ? Coefficient.JOB_CLUSTER : Coefficient.JOB_LOCAL)));
  }

  /** Notes when each statement gives its rows, and discards them. */
  private record Stopwatch(RunObserver person, List<Long> ends)
      implements RunObserver, RunObserver.ResultPrinter {
    @Override
    public Optional<ResultPrinter> printer() {
      return Optional.of(this);
    }

    @Override
    public void notice(String message) {
      person.notice(message);
    }

    @Override
    public void progress(String line) {
      person.progress(line);
    }

    @Override
    public BatchSink rows(List<Field> fields, Session session) {
      ends.add(System.nanoTime());
      return new BatchSink() {
        @Override
        public void write(Batch batch) {}

        @Override
        public void close() {}
      };
    }

    @Override
    public void plan(List<String> lines) {
      throw new IllegalStateException("only queries are timed");
    }
  }
}

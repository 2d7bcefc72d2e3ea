package io.nightjar.scheduler.run;

import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.plan.QueryPlan;
import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.profile.MalformedRows;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs the stages of one statement's plans. All that are ready run at once, and the plans are asked
 * again whenever one finishes. Its state changes only on the calling thread.
 */
final class StageGraph {
  private static final long POLL_MILLIS = 100;
  private static final long STOP_SECONDS = 10;

  private final OwnedRun run;
  private final Placement placement;
  private final int statement;
  private final StageTask.Parent scratch;
  private final List<Goal> goals;
  private final Consumer<String> progress;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> Threads.daemon("stage", work));
  private final CompletionService<StageTask.Output> completions =
      new ExecutorCompletionService<>(threads);
  private final IdentityHashMap<Future<StageTask.Output>, Started> running =
      new IdentityHashMap<>();
  private final Map<String, Finished> finished = new LinkedHashMap<>();
  private final Map<String, Retries> losses = new HashMap<>();
  private int forecast;

  /**
   * A plan whose result is wanted.
   *
   * @param keySuffix sets its last stage apart from an equal one of another goal
   * @param parent where the attempts at its last stage go
   */
  record Goal(QueryPlan plan, String keySuffix, StageTask.Parent parent) {}

  private record Started(String key, StageTask task, Map<String, StageTask.Output> inputs) {}

  private record Finished(StageTask.Output output, Map<String, StageTask.Output> inputs) {}

  /** A pinned file of a table is gone, so the statement must be planned anew. */
  static final class InputChangedException extends IOException {
    private static final long serialVersionUID = 1L;

    InputChangedException(StageFailure cause) {
      super(cause.getMessage(), cause);
    }
  }

  StageGraph(
      OwnedRun run,
      Placement placement,
      int statement,
      StageTask.Parent scratch,
      List<Goal> goals,
      Consumer<String> progress) {
    this.run = run;
    this.placement = placement;
    this.statement = statement;
    this.scratch = scratch;
    this.goals = goals;
    this.progress = progress;
  }

  /** The result of each goal. No job of this process is left running when it returns or throws. */
  List<StageTask.Output> run() throws IOException {
    Duration timeout = placement.settings().duration(Setting.STAGE_TIMEOUT);
    try {
      while (true) {
        run.stop().check();
        List<String> resultKeys = startReadyStages();
        if (finished.keySet().containsAll(resultKeys)) {
          reportMalformedRows();
          return resultKeys.stream()
              .map(key -> requireNonNull(finished.get(key)).output())
              .toList();
        }
        accept(nextCompletion(timeout));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while stages were running");
    } finally {
      stopAll();
    }
  }

  /** Of the stages that have finished, by their ids. */
  Map<String, Manifest> manifests() {
    Map<String, Manifest> manifests = new HashMap<>();
    for (Finished stage : finished.values()) {
      manifests.put(stage.output().manifest().stageId(), stage.output().manifest());
    }
    return manifests;
  }

  private void reportMalformedRows() {
    Map<String, Manifest> manifests = manifests();
    Map<String, StageSize> sizes = Manifest.sizes(manifests);
    MalformedRows malformed = new MalformedRows();
    for (Goal goal : goals) {
      for (Stage stage : goal.plan().stages(sizes)) {
        Manifest manifest = manifests.remove(stage.id());
        if (manifest != null) {
          malformed.add(stage, manifest.profile());
        }
      }
    }
    malformed
        .lines()
        .forEach(line -> run.log().notice("Statement " + (statement + 1) + ": " + line));
  }

  /** Gives the keys of the goals' last stages. */
  private List<String> startReadyStages() {
    Map<String, StageSize> sizes = Manifest.sizes(manifests());
    Map<String, StageTask.Work> planned = new LinkedHashMap<>();
    List<String> resultKeys = new ArrayList<>();
    for (Goal goal : goals) {
      List<Stage> stages = goal.plan().stages(sizes);
      for (Stage stage : stages.subList(0, stages.size() - 1)) {
        planned.putIfAbsent(stage.id(), new StageTask.Work(stage.id(), stage, scratch));
      }
      Stage last = stages.get(stages.size() - 1);
      String key = last.id() + goal.keySuffix();
      planned.put(key, new StageTask.Work(key, last, goal.parent()));
      resultKeys.add(key);
    }
    planned.keySet().removeAll(finished.keySet());
    forecast = planned.size();
    running.values().forEach(started -> planned.remove(started.key()));
    for (StageTask.Work work : planned.values()) {
      Set<String> inputIds = work.stage().inputStageIds();
      if (finished.keySet().containsAll(inputIds)) {
        Map<String, StageTask.Output> inputs = new LinkedHashMap<>();
        inputIds.forEach(id -> inputs.put(id, requireNonNull(finished.get(id)).output()));
        StageTask task = new StageTask(run, placement, statement, work, inputs);
        running.put(completions.submit(task::obtain), new Started(work.key(), task, inputs));
      }
    }
    return resultKeys;
  }

  private Future<StageTask.Output> nextCompletion(Duration timeout) throws InterruptedException {
    while (true) {
      Future<StageTask.Output> completed = completions.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      run.stop().check();
      if (completed != null) {
        return completed;
      }
      double partial =
          running.values().stream().mapToDouble(each -> each.task().poll(timeout)).sum();
      int total = finished.size() + forecast;
      progress.accept(
          "%d of %d stages, %d%%"
              .formatted(
                  finished.size(), total, (int) (100 * (finished.size() + partial) / total)));
    }
  }

  private void accept(Future<StageTask.Output> completed) throws IOException, InterruptedException {
    Started started = requireNonNull(running.remove(completed));
    try {
      StageTask.Output output = completed.get();
      // If not, it is tried again, and the journal keeps it if the new inputs have equal content.
      if (areCurrent(started.inputs())) {
        finished.put(started.key(), new Finished(output, started.inputs()));
      }
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof StageFailure failure)) {
        throw Threads.rethrow(e);
      }
      switch (failure.kind()) {
        case LOST_INPUT -> redo(started, failure);
        case CHANGED_INPUT -> throw new InputChangedException(failure);
        case USER -> throw new UserException(String.valueOf(failure.getMessage()), failure);
        case INTERNAL -> throw new IllegalStateException(failure.getMessage(), failure);
        case KILLED, SURROUNDINGS -> throw new IOException(failure.getMessage(), failure);
      }
    }
  }

  /** Forgets a stage whose output is lost, and everything that was made from it. */
  private void redo(Started reader, StageFailure failure) throws IOException {
    String lost = failure.lostStageId();
    if (!areCurrent(reader.inputs())) {
      return; // Another reader has reported it.
    }
    Retries retries =
        losses.computeIfAbsent(lost, id -> new Retries(placement.settings(), run.log()));
    retries.afterFailure("Stage " + lost, failure);
    run.journal().failStage(statement, lost);
    finished.remove(lost);
    boolean removed = true;
    while (removed) {
      removed = finished.values().removeIf(stage -> !areCurrent(stage.inputs()));
    }
  }

  private boolean areCurrent(Map<String, StageTask.Output> inputs) {
    return inputs.values().stream()
        .allMatch(
            input -> {
              Finished current = finished.get(input.key());
              return current != null && current.output().directory().equals(input.directory());
            });
  }

  private void stopAll() {
    boolean handedOver = run.stop().reason().equals(Optional.of(StopSignal.Reason.HANDED_OVER));
    running.values().forEach(started -> started.task().abandon(handedOver));
    threads.shutdown();
    Threads.attempt(
        () -> {
          if (!threads.awaitTermination(handedOver ? 1 : STOP_SECONDS, TimeUnit.SECONDS)) {
            threads.shutdownNow();
          }
        });
  }
}

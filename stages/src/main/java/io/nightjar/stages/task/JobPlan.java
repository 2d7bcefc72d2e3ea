package io.nightjar.stages.task;

import static java.util.Objects.requireNonNull;

import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.split.Split;
import io.nightjar.stages.split.SplitPlanner;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * Everything that the tasks of a job need to know.
 *
 * @param splits the map tasks, in the order of their rows
 * @param taskMemoryBytes what the operators of one task may hold
 */
public record JobPlan(
    Stage stage,
    Map<String, Manifest> inputs,
    Path directory,
    List<Split> splits,
    long taskMemoryBytes)
    implements Serializable {
  public static JobPlan of(StageAttempt attempt, int slots, long minTaskBytes, long memoryBytes) {
    Map<String, Manifest> inputs = new HashMap<>();
    for (String id : attempt.stage().inputStageIds()) {
      inputs.put(id, requireNonNull(attempt.inputs().get(id), "no manifest for stage " + id));
    }
    List<Split> splits = SplitPlanner.plan(attempt.stage(), inputs, slots, minTaskBytes);
    return new JobPlan(attempt.stage(), inputs, attempt.directory(), splits, memoryBytes);
  }

  /** How many reducers there are; none in a map-only job. */
  public int reducers() {
    Stage.ReduceWork reduce = stage.reduce();
    return reduce == null ? 0 : reduce.reducers();
  }

  /** How many tasks write to the sink. */
  public int sinkTasks() {
    return reducers() == 0 ? splits.size() : reducers();
  }

  public Manifest input(String stageId) {
    return requireNonNull(inputs.get(stageId));
  }
}

package io.nightjar.stages.sink;

import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.statistics.RowSampler;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.graph.StageSize;
import java.util.ArrayList;
import java.util.List;

/** The distributions of a large exchange's columns, from which the planner sees skew. */
public final class Distributions {
  /** Fewer rows than this are no burden for one reducer. */
  private static final long MIN_STAGE_ROWS = 50_000;

  private static final int MIN_TASK_SAMPLE = 512;

  private final int taskCount;
  private final RowSampler sampler;
  private long rows;

  public Distributions(List<DataType> types, int taskIndex, int taskCount) {

    this.taskCount = taskCount;
    sampler =
        new RowSampler(
            types, Math.max(MIN_TASK_SAMPLE, Distribution.SAMPLE_ROWS / taskCount), taskIndex);
  }

  public void add(Batch batch) {
    rows += batch.size();
    sampler.add(batch);
  }

  /** One for each column, or none if a stage of tasks like this one would be small. */
  public List<Distribution> finish() {
    return rows * taskCount < MIN_STAGE_ROWS
        ? List.of()
        : sampler.sample().columns().stream().map(Distribution::of).toList();
  }

  /** The size of a stage. Its largest tasks stand for those that gave no distributions. */
  public static StageSize total(List<StageSize> tasks) {
    long rows = 0;
    long bytes = 0;
    List<StageSize> described = new ArrayList<>();
    for (StageSize task : tasks) {
      rows += task.rows();
      bytes += task.bytes();
      if (!task.columns().isEmpty()) {
        described.add(task);
      }
    }
    List<Distribution> columns = new ArrayList<>();
    if (rows >= MIN_STAGE_ROWS && !described.isEmpty()) {
      double[] weights = described.stream().mapToDouble(StageSize::rows).toArray();
      while (columns.size() < described.get(0).columns().size()) {
        int column = columns.size();
        columns.add(
            Distribution.merge(
                described.stream().map(task -> task.columns().get(column)).toList(), weights));
      }
    }
    return new StageSize(rows, bytes, List.copyOf(columns));
  }
}

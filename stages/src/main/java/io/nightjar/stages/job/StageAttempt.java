package io.nightjar.stages.job;

import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.split.Extent;
import io.nightjar.stages.split.SplitPlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * One try at a stage.
 *
 * @param inputs the manifest of each of {@link Stage#inputStageIds}
 * @param directory a qualified path that no other attempt has used, where everything is written;
 *     for table files it lies on the target's file system
 * @param name what people see in the cluster's list of jobs
 */
public record StageAttempt(Stage stage, Map<String, Manifest> inputs, Path directory, String name) {
  /** The bytes of every file and range that the stage reads. */
  public long inputBytes() {
    double bytes = 0;
    for (Extent extent : extents()) {
      bytes += extent.bytes();
    }
    return (long) bytes;
  }

  /** Every file and range that the stage reads. */
  public List<Extent> extents() {
    List<StageSource> sources = new ArrayList<>();
    stage.maps().forEach(map -> sources.addAll(SplitPlanner.sources(map.plan())));
    Stage.ReduceWork reduce = stage.reduce();
    if (reduce != null) {
      sources.addAll(SplitPlanner.sources(reduce.plan()));
    }
    List<Extent> extents = new ArrayList<>();
    for (StageSource source : sources) {
      if (!(source instanceof StageSource.Shuffled)) {
        extents.addAll(Extent.of(source, inputs));
      }
    }
    return extents;
  }
}

package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.operator.hash.SpillPartitions;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A grace hash join: splits both sides on disk by their keys, and joins the parts one by one. */
final class PartitionedJoin implements BatchSource {
  /** A part with more of the rows than this is mostly one key, which no split divides. */
  private static final double MAX_SPLITTABLE_SHARE = 0.75;

  private final JoinEnvironment join;
  private final BuildRows collected;
  private final BatchSource build;
  private final BatchSource probe;
  private final int depth;
  private final SpillPartitions buildParts;
  private final SpillPartitions probeParts;
  private BatchSource buildPart = BatchSource.of(List.of());
  private BatchSource probePart = buildPart;
  private BatchSource output = buildPart;
  private int nextPartition;

  /** The build side is the rows collected so far, and then the rest of its source. */
  PartitionedJoin(
      JoinEnvironment join, BuildRows collected, BatchSource build, BatchSource probe, int depth)
      throws IOException {
    this.join = join;
    this.collected = collected;
    this.build = build;
    this.probe = probe;
    this.depth = depth;
    JoinLayout layout = join.layout();
    buildParts =
        new SpillPartitions(
            join.context().spillDirectory(), layout.buildTypes(), layout.buildKeys(), depth);
    probeParts =
        new SpillPartitions(
            join.context().spillDirectory(), layout.probeTypes(), layout.probeKeys(), depth);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (nextPartition == 0) {
      split();
    }
    Batch batch = output.next();
    while (batch == null && nextPartition < SpillPartitions.COUNT) {
      closePart();
      int partition = nextPartition++;
      boolean splittable =
          (double) buildParts.rowCount(partition)
              < MAX_SPLITTABLE_SHARE * (double) buildParts.rowCount();
      buildPart = buildParts.drain(partition);
      probePart = probeParts.drain(partition);
      output = join.join(buildPart, probePart, depth + 1, splittable);
      batch = output.next();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    try (buildParts;
        probeParts) {
      closePart();
    }
  }

  private void split() throws IOException {
    collected.drainTo(buildParts);
    join.memory().resize(0);
    JoinEnvironment.copy(build, buildParts);
    buildParts.finish();
    JoinEnvironment.copy(probe, probeParts);
    probeParts.finish();
  }

  private void closePart() throws IOException {
    try (BatchSource unusedBuild = buildPart;
        BatchSource unusedProbe = probePart;
        BatchSource unusedOutput = output) {
      output = BatchSource.of(List.of());
    }
  }
}

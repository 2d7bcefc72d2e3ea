package io.nightjar.runtime.operator.join;

import io.nightjar.runtime.memory.SpillFile;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins a build side that neither fits nor splits, being one key or having none: a memory's worth
 * of it at a time, with a pass over the whole probe side for each.
 */
final class ChunkedJoin implements BatchSource {
  private final JoinEnvironment join;
  private final BuildRows collected;
  private final BatchSource build;
  private final BatchSource probe;
  private final SpillFile buildFile;
  private SpillFile probeFile;
  private @Nullable SpillFile nextProbeFile;
  private @Nullable BatchSource chunks;
  private BatchSource pass = BatchSource.of(List.of());
  private boolean lastPass;

  /** The build side is the rows collected so far, and then the rest of its source. */
  ChunkedJoin(JoinEnvironment join, BuildRows collected, BatchSource build, BatchSource probe)
      throws IOException {
    this.join = join;
    this.collected = collected;
    this.build = build;
    this.probe = probe;
    buildFile = new SpillFile(join.context().spillDirectory(), join.layout().buildTypes());
    probeFile = new SpillFile(join.context().spillDirectory(), join.layout().probeTypes());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (chunks == null) {
      collected.drainTo(buildFile);
      join.memory().resize(0);
      JoinEnvironment.copy(build, buildFile);
      JoinEnvironment.copy(probe, probeFile);
      chunks = buildFile.read();
    }
    Batch batch = pass.next();
    while (batch == null && !lastPass) {
      startPass(chunks);
      batch = pass.next();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    try (buildFile;
        SpillFile unusedProbe = probeFile;
        SpillFile unusedNext = nextProbeFile;
        BatchSource unusedChunks = chunks) {
      pass.close();
    }
  }

  private void startPass(BatchSource buildChunks) throws IOException {
    pass.close();
    pass = BatchSource.of(List.of());
    if (nextProbeFile != null) {
      probeFile.close();
      probeFile = nextProbeFile;
      nextProbeFile = null;
    }
    BuildRows rows = new BuildRows(join.layout());
    lastPass = rows.fill(buildChunks, join.memory());
    if (!lastPass && join.layout().tracksProbeRows()) {
      List<DataType> types = new ArrayList<>(join.layout().probeTypes());
      types.add(DataType.BOOLEAN);
      nextProbeFile = new SpillFile(join.context().spillDirectory(), types);
    }
    pass =
        new ProbePass(
            join.layout(),
            join.toTable(rows),
            join.residual(),
            probeFile.read(),
            true,
            nextProbeFile);
  }
}

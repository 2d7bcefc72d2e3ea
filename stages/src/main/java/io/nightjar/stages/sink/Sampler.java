package io.nightjar.stages.sink;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.statistics.RowSampler;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.manifest.Manifest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;

/** Keeps an even sample of some columns of a task's rows, the same one in every attempt. */
public final class Sampler {
  private static final int STAGE_ROWS = 4096;
  private static final int MIN_TASK_ROWS = 64;
  // Tasks keep more than their share, since some have more than their share of the rows.
  private static final int SKEW_ALLOWANCE = 8;

  private final List<Integer> columns;
  private final List<DataType> types;
  private final RowSampler sampler;

  public Sampler(Stage stage, int taskIndex, int taskCount) {
    columns = columnsOf(stage);
    types = typesOf(stage);
    int quota =
        Math.max(MIN_TASK_ROWS, Math.min(STAGE_ROWS, SKEW_ALLOWANCE * STAGE_ROWS / taskCount));
    sampler = new RowSampler(types, quota, taskIndex);
  }

  private static List<Integer> columnsOf(Stage stage) {
    return stage.sink() instanceof Sink.Exchange exchange ? exchange.sampleColumns() : List.of();
  }

  private static List<DataType> typesOf(Stage stage) {
    return columnsOf(stage).stream().map(stage.types()::get).toList();
  }

  public void add(Batch batch) {
    if (!columns.isEmpty()) {
      sampler.add(batch.project(columns));
    }
  }

  /** The sample, as a manifest holds it. */
  public List<Bytes> encode() {
    return encode(sampler.sample(), types);
  }

  /** One sample for a stage, to which each task gives in proportion to its rows. */
  public static List<Bytes> merge(Stage stage, List<Manifest> tasks, long totalRows) {
    List<DataType> types = typesOf(stage);
    BatchBuilder merged = new BatchBuilder(types, 0);
    SplittableRandom random = new SplittableRandom(0);
    for (Manifest task : tasks) {
      if (!task.sample().isEmpty()) {
        Batch sample = task.decodeSample(types);
        double share = Math.ceil((double) STAGE_ROWS * task.size().rows() / totalRows);
        RowSampler.draw(sample, (int) Math.min(share, sample.size()), random, merged);
      }
    }
    return encode(merged.build(), types);
  }

  private static List<Bytes> encode(Batch sample, List<DataType> types) {
    if (sample.size() == 0) {
      return List.of();
    }
    ByteBuffer block = new BlockCodec(types).encode(sample);
    byte[] bytes = new byte[block.remaining()];
    block.get(bytes);
    return List.of(Bytes.of(bytes));
  }
}
